package shaderstat.ir.spirv;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Scanner;
import org.jspecify.annotations.Nullable;

/** The names of SPIR-V's opcodes, and the shapes of those that become opaque intrinsics, from {@code opcodes.txt}. */
final class OpcodeTable {
    /** A row of the table, whose head explains the columns. They are empty for an opcode that is never opaque. */
    record Row(String name, String effects, String operands) {}

    private static final Map<Integer, Row> ROWS = load();

    private OpcodeTable() {}

    static @Nullable Row row(int opcode) {
        return ROWS.get(opcode);
    }

    static String name(int opcode) {
        Row row = row(opcode);
        return row == null ? "opcode " + opcode : "Op" + row.name();
    }

    private static Map<Integer, Row> load() {
        Map<Integer, Row> rows = new HashMap<>();

        try (Scanner lines = new Scanner(
                Objects.requireNonNull(OpcodeTable.class.getResourceAsStream("opcodes.txt")), StandardCharsets.UTF_8)) {
            while (lines.hasNextLine()) {
                String line = lines.nextLine();
                if (!line.isBlank() && !line.startsWith("#")) {
                    String[] cells = (line.strip() + "  ").split(" ", -1);
                    rows.put(Integer.valueOf(cells[0]), new Row(cells[1], cells[2], cells[3]));
                }
            }
        }

        return rows;
    }
}
