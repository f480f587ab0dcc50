package shaderstat.ir.spirv;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;

/**
 * Assembles test modules. An instruction is an opcode's name and its words in binary order, ended by a semicolon or a
 * line's end: {@code %name} is an id, {@code 'text'} a string, and anything else a number.
 */
final class Assembler {
    private static final Map<String, Integer> OPCODES = new HashMap<>();

    static {
        for (int opcode = 0; opcode < 8000; opcode++) {
            OPCODES.put(OpcodeTable.name(opcode), opcode);
        }
    }

    private Assembler() {}

    static byte[] assemble(String text, ByteOrder order) {
        Map<String, Integer> ids = new HashMap<>();
        List<Integer> words = new ArrayList<>(List.of(SpirvModule.MAGIC, 0x10300, 0, 0, 0));
        for (StringTokenizer lines = new StringTokenizer(text, ";\n"); lines.hasMoreTokens(); ) {
            StringTokenizer tokens = new StringTokenizer(lines.nextToken());
            if (!tokens.hasMoreTokens()) {
                continue;
            }
            int start = words.size();
            words.add(OPCODES.get("Op" + tokens.nextToken()));
            while (tokens.hasMoreTokens()) {
                addOperand(tokens.nextToken(), ids, words);
            }
            words.set(start, words.get(start) | ((words.size() - start) << 16));
        }
        words.set(3, ids.size() + 1);
        ByteBuffer bytes = ByteBuffer.allocate(4 * words.size()).order(order);
        words.forEach(bytes::putInt);
        return bytes.array();
    }

    private static void addOperand(String token, Map<String, Integer> ids, List<Integer> words) {
        if (token.startsWith("%")) {
            ids.putIfAbsent(token, ids.size() + 1);
            words.add(ids.get(token));
        } else if (token.startsWith("'")) {
            byte[] text = token.replace("'", "").getBytes(StandardCharsets.UTF_8);
            ByteBuffer padded = ByteBuffer.allocate(text.length / 4 * 4 + 4).order(ByteOrder.LITTLE_ENDIAN);
            padded.put(text).rewind();
            while (padded.hasRemaining()) {
                words.add(padded.getInt());
            }
        } else {
            words.add(Long.decode(token).intValue());
        }
    }
}
