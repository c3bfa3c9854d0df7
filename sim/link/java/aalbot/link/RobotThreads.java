package aalbot.link;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/**
 * Closes two races between the engine and the robots' threads. Neither touches the game's rules.
 *
 * <p>The public API does not hand out these threads, but each begins by reading the system property
 * java.awt.headless. So this class stands in for the system properties.
 */
@SuppressWarnings("serial")
final class RobotThreads extends Properties {
    private static final long PATIENCE_NANOS = 1_000_000_000L;

    private final transient Map<String, Thread> byRobot = new ConcurrentHashMap<>();
    private transient volatile Thread startingRound;

    void install() {
        putAll(System.getProperties());
        System.setProperties(this);
    }

    /** To be called by the battle's thread. */
    void roundIsAboutToStart() {
        byRobot.clear();
        startingRound = Thread.currentThread();
    }

    void roundHasStarted() {
        startingRound = null;
    }

    /**
     * The engine starts a robot and only then waits for its first command. If the robot is quicker,
     * the engine sits idle for 10 s. So hold the robot back until the engine waits.
     */
    @Override
    public String getProperty(String key, String fallback) {
        Thread battle = startingRound;
        Thread robot = Thread.currentThread();
        if (battle != null && battle != robot && key.equals("java.awt.headless")
                && byRobot.putIfAbsent(robot.getName(), robot) == null) {
            await(() -> battle.getState() == Thread.State.TIMED_WAITING);
        }
        return super.getProperty(key, fallback);
    }

    /**
     * The engine does not wait for a robot that has just died, and wipes its score if its thread
     * falls 30 turns behind.
     */
    void letFinishItsTurn(String robot) {
        Thread thread = byRobot.get(robot);
        await(() -> thread == null || !thread.isAlive() || thread.getState() == Thread.State.WAITING);
    }

    /** The robots that are in the middle of a turn. */
    List<String> busy() {
        return byRobot.keySet().stream().filter(robot -> isBusy(byRobot.get(robot))).sorted().toList();
    }

    private static boolean isBusy(Thread thread) {
        return thread != null && thread.isAlive() && Arrays.stream(thread.getStackTrace())
                .noneMatch(frame -> frame.getMethodName().equals("waitForNextTurn"));
    }

    private static void await(BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean() && System.nanoTime() - start < PATIENCE_NANOS) {
            Thread.yield();
        }
    }
}
