package aalbot.link;

import java.io.File;
import java.io.PrintStream;
import java.util.Arrays;
import robocode.control.BattleSpecification;
import robocode.control.BattlefieldSpecification;
import robocode.control.RobocodeEngine;
import robocode.control.RobotSpecification;
import robocode.control.events.BattleAdaptor;
import robocode.control.events.BattleStartedEvent;
import robocode.control.events.RoundEndedEvent;
import robocode.control.events.RoundStartedEvent;
import robocode.control.events.TurnEndedEvent;

/**
 * Prints the time at which a first battle of ten rounds has ended, and then how many undecided turns a warm
 * Robocode plays in a second. Arguments: seconds, then robots.
 */
final class Yardstick extends BattleAdaptor {
    private static final int ROUNDS = 25;

    private final RobotThreads threads = new RobotThreads();
    private long turns;
    private boolean decided;

    public static void main(String[] args) {
        PrintStream out = System.out;
        double seconds = Double.parseDouble(args[0]);
        Yardstick yardstick = new Yardstick();
        RobocodeEngine.setLogMessagesEnabled(false);
        RobocodeEngine engine = new RobocodeEngine(new File(System.getProperty("WORKINGDIRECTORY")));
        yardstick.threads.install();
        engine.addBattleListener(yardstick);
        RobotSpecification[] robots = Arrays.stream(args).skip(1)
                .map(name -> engine.getLocalRepository(name)[0]).toArray(RobotSpecification[]::new);
        BattlefieldSpecification field = new BattlefieldSpecification(800, 600);
        engine.runBattle(new BattleSpecification(10, field, robots), true);
        out.println(System.currentTimeMillis());
        BattleSpecification battle = new BattleSpecification(ROUNDS, field, robots);
        yardstick.rate(engine, battle, seconds / 2);
        out.println(yardstick.rate(engine, battle, seconds));
        System.exit(0);
    }

    private double rate(RobocodeEngine engine, BattleSpecification battle, double seconds) {
        turns = 0;
        long start = System.nanoTime();
        while (System.nanoTime() - start < seconds * 1e9) {
            engine.runBattle(battle, true);
        }
        return turns * 1e9 / (System.nanoTime() - start);
    }

    @Override
    public void onBattleStarted(BattleStartedEvent event) {
        threads.roundIsAboutToStart();
    }

    @Override
    public void onRoundStarted(RoundStartedEvent event) {
        threads.roundHasStarted();
        decided = false;
    }

    @Override
    public void onRoundEnded(RoundEndedEvent event) {
        threads.roundIsAboutToStart();
    }

    @Override
    public void onTurnEnded(TurnEndedEvent event) {
        if (!decided) {
            turns++;
            decided = Arrays.stream(event.getTurnSnapshot().getRobots())
                    .filter(robot -> robot.getState().isAlive()).count() <= 1;
        }
    }
}
