package shaderstat.corpus.process;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/** Carries messages over a pair of pipes. Each is a length and then its values, and leaves in one write. */
public final class Wire {
    private final DataInputStream input;
    private final OutputStream output;
    private ByteBuffer incoming = ByteBuffer.allocate(0);
    private ByteBuffer outgoing = ByteBuffer.allocate(1 << 16).position(Integer.BYTES);

    Wire(InputStream input, OutputStream output) {
        this.input = new DataInputStream(input);
        this.output = output;
    }

    /** Waits for the next message; throws {@link java.io.EOFException} if the other side has gone. */
    void receive() throws IOException {
        byte[] message = new byte[input.readInt()];
        input.readFully(message);
        incoming = ByteBuffer.wrap(message);
    }

    void send() throws IOException {
        int end = outgoing.position();
        outgoing.putInt(0, end - Integer.BYTES).position(Integer.BYTES);
        output.write(outgoing.array(), 0, end);
        output.flush();
    }

    /** Tells the other side that no more will come. */
    void close() {
        try {
            output.close();
        } catch (IOException gone) {
            // Then it knows.
        }
    }

    public void putInt(int value) {
        reserve(Integer.BYTES).putInt(value);
    }

    public int getInt() {
        return incoming.getInt();
    }

    public void putLong(long value) {
        reserve(Long.BYTES).putLong(value);
    }

    public long getLong() {
        return incoming.getLong();
    }

    public void putBytes(byte[] bytes) {
        putInt(bytes.length);
        reserve(bytes.length).put(bytes);
    }

    public byte[] getBytes() {
        byte[] bytes = new byte[getInt()];
        incoming.get(bytes);
        return bytes;
    }

    public void putString(String text) {
        putBytes(text.getBytes(StandardCharsets.UTF_8));
    }

    public String getString() {
        return new String(getBytes(), StandardCharsets.UTF_8);
    }

    public void putStrings(Collection<String> texts) {
        putInt(texts.size());
        for (String text : texts) {
            putString(text);
        }
    }

    public List<String> getStrings() {
        List<String> texts = new ArrayList<>();
        for (int left = getInt(); left > 0; left--) {
            texts.add(getString());
        }
        return texts;
    }

    public void putInts(List<Integer> values) {
        putInt(values.size());
        for (int value : values) {
            putInt(value);
        }
    }

    public List<Integer> getInts() {
        List<Integer> values = new ArrayList<>();
        for (int left = getInt(); left > 0; left--) {
            values.add(getInt());
        }
        return values;
    }

    private ByteBuffer reserve(int bytes) {
        if (outgoing.remaining() < bytes) {
            int used = outgoing.position();
            outgoing = ByteBuffer.wrap(Arrays.copyOf(outgoing.array(), 2 * (used + bytes)))
                    .position(used);
        }
        return outgoing;
    }
}
