package aalbot.link;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Messages to and from Python, over the standard streams. jvm.py is the other end. */
final class Pipe {
    enum Kind { READY, TURN, ROUND, BATTLE_OVER, HEARTBEAT, REFUSED, FAILED }

    private final DataInputStream in =
            new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
    private final OutputStream out = new FileOutputStream(FileDescriptor.out);
    private volatile boolean waiting;

    /** Must come before the engine, which would let robots read System.in. */
    Pipe() {
        System.setIn(InputStream.nullInputStream());
        System.setOut(System.err);
    }

    void send(Kind kind, double... numbers) {
        ByteBuffer payload = ByteBuffer.allocate(Double.BYTES * numbers.length);
        payload.asDoubleBuffer().put(numbers);
        write(kind, payload.array());
    }

    /** Python ends this process on hearing REFUSED or FAILED. */
    void complain(Kind kind, String text) {
        write(kind, text.getBytes(StandardCharsets.UTF_8));
    }

    /** Sends a message and returns the answer. */
    synchronized double[] ask(Kind kind, double... numbers) throws IOException {
        waiting = true;
        try {
            send(kind, numbers);
            double[] answer = new double[in.readInt()];
            ByteBuffer.wrap(in.readNBytes(Double.BYTES * answer.length)).asDoubleBuffer().get(answer);
            return answer;
        } finally {
            waiting = false;
        }
    }

    boolean isWaitingForPython() {
        return waiting;
    }

    private void write(Kind kind, byte[] payload) {
        ByteBuffer message = ByteBuffer.allocate(2 * Integer.BYTES + payload.length);
        message.putInt(kind.ordinal()).putInt(payload.length).put(payload);
        try {
            synchronized (out) {
                out.write(message.array());
            }
        } catch (IOException pythonIsGone) {
            // A robot's thread may not halt the JVM; the watchdog's next heartbeat will.
            if (kind == Kind.HEARTBEAT) {
                Runtime.getRuntime().halt(1);
            }
        }
    }
}
