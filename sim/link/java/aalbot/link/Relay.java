package aalbot.link;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import robocode.AdvancedRobot;
import robocode.Bullet;
import robocode.BulletHitBulletEvent;
import robocode.BulletHitEvent;
import robocode.BulletMissedEvent;
import robocode.DeathEvent;
import robocode.Event;
import robocode.HitByBulletEvent;
import robocode.HitRobotEvent;
import robocode.HitWallEvent;
import robocode.RobotDeathEvent;
import robocode.RobotStatus;
import robocode.ScannedRobotEvent;

/**
 * Passes a robot's state and events to Python, and its commands back. seat.py is the other end.
 *
 * <p>Every robot can see this class, and no other of the link is public.
 */
public final class Relay {
    /** An event is its table's number and up to six columns. */
    private static final int EVENT_LENGTH = 7;

    private static Relay relay;

    private final Pipe pipe;
    private final Referee referee;
    private final String ourJar;
    private final int firstSeat;
    private final Object[] seated;
    private final boolean[] finished;

    private Relay(Pipe pipe, Referee referee, File jar, List<String> robots) {
        this.pipe = pipe;
        this.referee = referee;
        ourJar = "jar:" + jar.toURI() + "!/";
        firstSeat = robots.indexOf(Roster.OURS);
        seated = new Object[robots.size()];
        finished = new boolean[robots.size()];
    }

    static void open(Pipe pipe, Referee referee, File jar, List<String> robots) {
        relay = new Relay(pipe, referee, jar, robots);
    }

    /** Gives the robot its orders, and returns whether it should also scan. */
    public static boolean takeTurn(AdvancedRobot robot, RobotStatus status) {
        int seat = relay.seatOf(robot);
        try {
            return relay.exchange(seat, robot, status);
        } catch (IOException | RuntimeException e) {
            // The engine would swallow it, and leave our robot standing.
            relay.pipe.complain(Pipe.Kind.FAILED, "the link failed: " + e);
            return false;
        }
    }

    private int seatOf(AdvancedRobot robot) {
        for (int seat = 0; seat < seated.length; seat++) {
            if (robot != null && seated[seat] == robot) {
                return seat;
            }
        }
        if (!isOurs(robot)) {
            throw new SecurityException("only Aalbot's own robot may use the link");
        }
        // Robots of one class are named "... (1)", "... (2)" by their seats.
        String name = robot.getName();
        int seat = name.endsWith(")")
                ? Integer.parseInt(name.substring(name.lastIndexOf('(') + 1, name.length() - 1)) - 1
                : firstSeat;
        // Each round has new robot objects.
        seated[seat] = robot;
        finished[seat] = false;
        return seat;
    }

    /** A robot can copy our class's name, but not the place it is loaded from. */
    @SuppressWarnings("removal")
    private boolean isOurs(AdvancedRobot robot) {
        PrivilegedAction<ClassLoader> loaderOfRobot = robot.getClass()::getClassLoader;
        if (!(AccessController.doPrivileged(loaderOfRobot) instanceof URLClassLoader loader)) {
            return false;
        }
        URL[] places = loader.getURLs();
        return places.length == 1 && places[0].toString().equals(ourJar);
    }

    private boolean exchange(int seat, AdvancedRobot robot, RobotStatus status) throws IOException {
        if (finished[seat]) {
            return false;
        }
        List<Event> events = robot.getAllEvents();
        boolean alive = events.stream().noneMatch(DeathEvent.class::isInstance);
        finished[seat] = !alive || status.getOthers() == 0;
        DoubleStream.Builder message = DoubleStream.builder();
        DoubleStream.of(seat, status.getRoundNum(), status.getTime(), status.getOthers(), alive ? 1 : 0,
                status.getX(), status.getY(), status.getHeadingRadians(), status.getGunHeadingRadians(),
                status.getRadarHeadingRadians(), status.getVelocity(), status.getEnergy(), status.getGunHeat(),
                status.getDistanceRemaining(), status.getTurnRemainingRadians(),
                status.getGunTurnRemainingRadians(), status.getRadarTurnRemainingRadians()).forEach(message);
        for (Event event : events) {
            double[] row = rowOf(event);
            if (row != null) {
                DoubleStream.of(Arrays.copyOf(row, EVENT_LENGTH)).forEach(message);
            }
        }
        return obey(robot, pipe.ask(Pipe.Kind.TURN, message.build().toArray()));
    }

    private static boolean obey(AdvancedRobot robot, double[] commands) {
        robot.setAhead(commands[0]);
        robot.setTurnRightRadians(commands[1]);
        robot.setTurnGunRightRadians(commands[2]);
        robot.setTurnRadarRightRadians(commands[3]);
        robot.setMaxVelocity(commands[4]);
        robot.setMaxTurnRate(Math.toDegrees(commands[5]));
        robot.setAdjustGunForRobotTurn(commands[6] != 0);
        robot.setAdjustRadarForGunTurn(commands[7] != 0);
        robot.setAdjustRadarForRobotTurn(commands[8] != 0);
        // Last, because a shot that spends all the energy makes the robot ignore further orders to move.
        if (commands[9] > 0) {
            robot.setFire(commands[9]);
        }
        return commands[10] != 0;
    }

    private double[] rowOf(Event event) {
        if (event instanceof ScannedRobotEvent e) {
            return new double[] {0, referee.seatOf(e.getName()), e.getBearingRadians(), e.getDistance(),
                    e.getHeadingRadians(), e.getVelocity(), e.getEnergy()};
        } else if (event instanceof HitByBulletEvent e) {
            return new double[] {1, referee.seatOf(e.getName()), number(e.getBullet()), e.getBearingRadians(),
                    e.getHeadingRadians(), e.getPower()};
        } else if (event instanceof BulletHitEvent e) {
            return new double[] {2, referee.seatOf(e.getName()), number(e.getBullet()), e.getEnergy(),
                    e.getBullet().getPower()};
        } else if (event instanceof BulletHitBulletEvent e) {
            return new double[] {3, referee.seatOf(e.getHitBullet().getName()), number(e.getBullet()),
                    number(e.getHitBullet())};
        } else if (event instanceof BulletMissedEvent e) {
            return new double[] {4, number(e.getBullet())};
        } else if (event instanceof HitRobotEvent e) {
            return new double[] {5, referee.seatOf(e.getName()), e.getBearingRadians(), e.getEnergy(),
                    e.isMyFault() ? 1 : 0};
        } else if (event instanceof HitWallEvent e) {
            return new double[] {6, e.getBearingRadians()};
        } else if (event instanceof RobotDeathEvent e) {
            return new double[] {7, referee.seatOf(e.getName())};
        }
        return null;
    }

    /** A bullet's hash code is its id. */
    private int number(Bullet bullet) {
        return referee.shotNumber(referee.seatOf(bullet.getName()), bullet.hashCode());
    }
}
