import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** Makes large Fossilize archives of copies of a small one. */
final class Archives {
    private static final long HASH_STEP = 0x9E3779B97F4A7C15L;
    private static final int ARCHIVE_HEADER = 16;
    private static final int MODULE = 4;
    private static final int GRAPHICS_PIPELINE = 6;
    private static final int DEFLATE = 2;
    /** Modules, the three kinds of pipeline, and the links that name them. Layouts and render passes stay shared. */
    private static final Set<Integer> COPIED_TAGS = Set.of(MODULE, GRAPHICS_PIPELINE, 7, 8, 9);

    private record Entry(int tag, long hash, byte[] payload) {}

    /** @param onlyState whether the copies share their shaders, and differ in state that changes no code */
    static void copy(Path source, Path out, int copies, boolean onlyState) throws IOException {
        ByteBuffer in = ByteBuffer.wrap(Files.readAllBytes(source)).order(LITTLE_ENDIAN);
        List<Entry> entries = new ArrayList<>();
        Set<Long> renamed = new HashSet<>();
        for (in.position(ARCHIVE_HEADER); in.hasRemaining(); ) {
            Entry entry = readEntry(in);
            entries.add(entry);
            if (COPIED_TAGS.contains(entry.tag())) {
                renamed.add(entry.hash());
            }
        }
        try (OutputStream file = new BufferedOutputStream(Files.newOutputStream(out))) {
            file.write(in.array(), 0, ARCHIVE_HEADER);
            for (int copy = 0; copy < copies; copy++) {
                for (Entry entry : entries) {
                    if (onlyState && (copy == 0 || entry.tag() == GRAPHICS_PIPELINE)) {
                        writeEntry(file, inAnotherState(entry, copy));
                    } else if (!onlyState && (copy == 0 || COPIED_TAGS.contains(entry.tag()))) {
                        writeEntry(file, copyOf(entry, copy, renamed));
                    }
                }
            }
        }
    }

    private static Entry inAnotherState(Entry entry, int copy) {
        long hash = entry.hash() + copy * HASH_STEP;
        String text = new String(entry.payload(), ISO_8859_1)
                .replace(
                        HexFormat.of().toHexDigits(entry.hash()), HexFormat.of().toHexDigits(hash))
                .replace("\"width\":1024.0", "\"width\":" + (1024.0 - copy));
        return new Entry(entry.tag(), hash, text.getBytes(ISO_8859_1));
    }

    private static Entry copyOf(Entry entry, int copy, Set<Long> renamed) {
        long shift = copy * HASH_STEP;
        String[] parts = new String(entry.payload(), ISO_8859_1).split("\0", 2);
        Matcher hashes = Pattern.compile("(?<=\")[0-9a-f]{16}(?=\")").matcher(parts[0]);
        String text = hashes.replaceAll(match -> {
            long hash = HexFormat.fromHexDigitsToLong(match.group());
            return HexFormat.of().toHexDigits(renamed.contains(hash) ? hash + shift : hash);
        });
        if (entry.tag() == MODULE) {
            String code = toVarints(Inputs.distinct(fromVarints(parts[1]), copy, copy));
            text = text.replaceFirst("\"varintSize\":\\d+", "\"varintSize\":" + code.length()) + "\0" + code;
        }
        return new Entry(entry.tag(), entry.hash() + shift, text.getBytes(ISO_8859_1));
    }

    private static Entry readEntry(ByteBuffer in) throws IOException {
        String name = new String(in.array(), in.position(), 40, ISO_8859_1);
        byte[] stored = new byte[in.getInt(in.position() + 40)];
        boolean deflated = in.getInt(in.position() + 44) == DEFLATE;
        in.position(in.position() + 56).get(stored);
        byte[] payload = deflated ? new InflaterInputStream(new ByteArrayInputStream(stored)).readAllBytes() : stored;
        return new Entry(HexFormat.fromHexDigits(name, 16, 24), HexFormat.fromHexDigitsToLong(name, 24, 40), payload);
    }

    private static void writeEntry(OutputStream file, Entry entry) throws IOException {
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        try (OutputStream deflater = new DeflaterOutputStream(stored)) {
            deflater.write(entry.payload());
        }
        CRC32 crc = new CRC32();
        crc.update(stored.toByteArray());
        file.write("%024x%016x".formatted(entry.tag(), entry.hash()).getBytes(ISO_8859_1));
        ByteBuffer head = ByteBuffer.allocate(16).order(LITTLE_ENDIAN);
        head.putInt(stored.size()).putInt(DEFLATE).putInt((int) crc.getValue()).putInt(entry.payload().length);
        file.write(head.array());
        stored.writeTo(file);
    }

    private static int[] fromVarints(String bytes) {
        int[] words = new int[(int) bytes.chars().filter(part -> part < 0x80).count()];
        for (int at = 0, word = 0, shift = 0; at < bytes.length(); at++) {
            boolean last = bytes.charAt(at) < 0x80;
            words[word] |= (bytes.charAt(at) & 0x7f) << shift;
            shift = last ? 0 : shift + 7;
            word += last ? 1 : 0;
        }
        return words;
    }

    private static String toVarints(int[] words) {
        StringBuilder bytes = new StringBuilder();
        for (int word : words) {
            int rest = word;
            for (; rest >>> 7 != 0; rest >>>= 7) {
                bytes.append((char) (rest & 0x7f | 0x80));
            }
            bytes.append((char) rest);
        }
        return bytes.toString();
    }
}
