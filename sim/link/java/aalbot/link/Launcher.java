package aalbot.link;

import java.awt.AWTError;
import java.awt.GraphicsEnvironment;
import java.awt.HeadlessException;
import java.io.File;
import java.util.List;
import robocode.control.BattleSpecification;
import robocode.control.BattlefieldSpecification;
import robocode.control.RobocodeEngine;
import robocode.control.RobotSpecification;

/** Runs battles of one line-up for as long as Python asks. Arguments: our jar, time limit, display, robots. */
final class Launcher {
    private Launcher() {}

    public static void main(String[] arguments) {
        Pipe pipe = new Pipe();
        try {
            serve(pipe, new File(arguments[0]).getCanonicalFile(), Double.parseDouble(arguments[1]),
                    Boolean.parseBoolean(arguments[2]), List.of(arguments).subList(3, arguments.length));
        } catch (Roster.Refusal e) {
            pipe.complain(Pipe.Kind.REFUSED, e.getMessage());
        } catch (Throwable e) {
            pipe.complain(Pipe.Kind.FAILED, "Robocode failed: " + e);
        }
        // The engine leaves threads behind.
        Runtime.getRuntime().halt(1);
    }

    @SuppressWarnings("removal")
    private static void serve(Pipe pipe, File ourJar, double timeLimit, boolean display, List<String> robots)
            throws Exception {
        RobotThreads threads = new RobotThreads();
        threads.install();
        Watchdog watchdog = new Watchdog(pipe, threads, timeLimit, display);
        new Thread(watchdog, "watchdog").start();
        Dice dice = new Dice();
        Referee referee = new Referee(pipe, threads, robots.size());
        Relay.open(pipe, referee, ourJar, robots);
        if (display && !hasScreen()) {
            throw new Roster.Refusal("Robocode's window needs a screen, and a Java that is not headless");
        }

        RobocodeEngine.setLogMessagesEnabled(false);
        RobocodeEngine engine = new RobocodeEngine(referee);
        if (System.getSecurityManager() == null) {
            throw new IllegalStateException("the security manager is off, so robots are not safe to run");
        }
        engine.addBattleListener(watchdog);
        engine.addBattleListener(dice);
        RobotSpecification[] seats = Roster.find(engine, robots, ourJar, referee);
        if (display) {
            engine.setVisible(true);
        }

        watchdog.beginTiming();
        for (double[] order = pipe.ask(Pipe.Kind.READY);; order = pipe.ask(Pipe.Kind.BATTLE_OVER)) {
            BattlefieldSpecification arena = new BattlefieldSpecification((int) order[0], (int) order[1]);
            dice.beginBattle((long) order[3]);
            engine.runBattle(new BattleSpecification((int) order[2], arena, seats), true);
        }
    }

    private static boolean hasScreen() {
        try {
            return GraphicsEnvironment.getLocalGraphicsEnvironment().getDefaultScreenDevice() != null;
        } catch (HeadlessException | AWTError e) {
            return false;
        }
    }
}
