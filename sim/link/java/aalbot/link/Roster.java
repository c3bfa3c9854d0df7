package aalbot.link;

import java.io.File;
import java.util.Arrays;
import java.util.List;
import robocode.control.RobocodeEngine;
import robocode.control.RobotSpecification;

/** Finds the robot for each seat. */
final class Roster {
    /** Stands for a robot that Python drives. No class has this name. */
    static final String OURS = "-";

    /** The user asked for a robot that cannot fight. */
    @SuppressWarnings("serial")
    static final class Refusal extends Exception {
        Refusal(String message) {
            super(message);
        }
    }

    private Roster() {}

    static RobotSpecification[] find(RobocodeEngine engine, List<String> robots, File ourJar, Referee referee)
            throws Refusal {
        RobotSpecification[] seats = new RobotSpecification[robots.size()];
        for (int seat = 0; seat < seats.length; seat++) {
            String name = robots.get(seat);
            // A look-up for each seat, because the engine mixes up seats that share a specification.
            List<RobotSpecification> found = Arrays.stream(engine.getLocalRepository())
                    .filter(known -> isIn(ourJar, known) ? name.equals(OURS) : isCalled(name, known))
                    .toList();
            if (found.isEmpty()) {
                throw new Refusal((name.equals(OURS) ? "Aalbot's own robot" : name) + " could not be loaded. "
                        + referee.errorsOr("It must be a public robot class, with a .properties file if it"
                                + " is in a jar, and of the version asked for."));
            }
            if (found.size() > 1) {
                List<String> choices = found.stream().map(known -> '"' + fullName(known) + '"').sorted().toList();
                throw new Refusal("the robots folder holds " + name + " more than once. Remove all but one,"
                        + " or name one of " + String.join(", ", choices));
            }
            seats[seat] = found.get(0);
        }
        return seats;
    }

    private static boolean isCalled(String name, RobotSpecification robot) {
        return name.equals(robot.getClassName()) || name.equals(fullName(robot));
    }

    /** As Robocode shows it: with its version, and with a star if it is not in a jar. */
    private static String fullName(RobotSpecification robot) {
        String version = robot.getVersion() == null ? "" : " " + robot.getVersion();
        return robot.getClassName() + version + (robot.getName().endsWith("*") ? "*" : "");
    }

    private static boolean isIn(File jar, RobotSpecification robot) {
        return robot.getJarFile().toString().contains(jar.getName());
    }
}
