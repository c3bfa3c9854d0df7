package aalbot.link;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import robocode.control.events.BattleAdaptor;
import robocode.control.events.BattlePausedEvent;
import robocode.control.events.BattleResumedEvent;
import robocode.control.events.TurnEndedEvent;

/**
 * Ends a battle that hangs or crawls. Time drains an allowance, and each turn puts a little back.
 * It counts its own ticks and not the clock, so that a suspended machine is not taken for a hang.
 */
final class Watchdog extends BattleAdaptor implements Runnable {
    private static final double TICK = 0.1;

    private final Pipe pipe;
    private final RobotThreads threads;
    private final double limit;
    private final double secondsPerTurn;
    private final AtomicInteger turns = new AtomicInteger();
    private volatile boolean paused = true;

    Watchdog(Pipe pipe, RobotThreads threads, double limit, boolean display) {
        this.pipe = pipe;
        this.threads = threads;
        this.limit = limit;
        // The window can be slowed to one turn a second.
        secondsPerTurn = display ? 2 : 0.1;
    }

    /** Until now the engine was starting up, which Python times. */
    void beginTiming() {
        paused = false;
    }

    @Override
    public void run() {
        for (double allowance = limit; allowance > 0;) {
            LockSupport.parkNanos((long) (TICK * 1e9));
            pipe.send(Pipe.Kind.HEARTBEAT);
            double spent = paused || pipe.isWaitingForPython() ? 0 : TICK;
            allowance = Math.min(limit, allowance - spent + turns.getAndSet(0) * secondsPerTurn);
        }
        List<String> busy = threads.busy();
        String culprit = busy.isEmpty() ? "Robocode" : String.join(" or ", busy);
        pipe.complain(Pipe.Kind.FAILED, culprit + " held up the battle for more than the time limit of "
                + Math.round(limit) + " s");
        Runtime.getRuntime().halt(1);
    }

    @Override
    public void onTurnEnded(TurnEndedEvent event) {
        turns.incrementAndGet();
    }

    @Override
    public void onBattlePaused(BattlePausedEvent event) {
        paused = true;
    }

    @Override
    public void onBattleResumed(BattleResumedEvent event) {
        paused = false;
    }
}
