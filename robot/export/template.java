package $package;

import java.awt.Color;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import robocode.AdvancedRobot;
import robocode.BulletHitEvent;
import robocode.HitByBulletEvent;
import robocode.HitRobotEvent;
import robocode.HitWallEvent;
import robocode.RobotDeathEvent;
import robocode.Rules;
import robocode.ScannedRobotEvent;

/** Exported by Aalbot. What was evolved stands in Brain; the rest is the same in every such robot. */
public class $name extends AdvancedRobot {
    private final Brain brain = new Brain();

    /** Runs once a turn. Angles are degrees. */
    private static final class Brain extends World {
$brain
    }

    @Override
    public void run() {
        setColors(new Color(0x211a52), Color.WHITE, new Color(0xdf8e2e));
        setAdjustGunForRobotTurn(true);
        setAdjustRadarForGunTurn(true);
        setAdjustRadarForRobotTurn(true);
        while (true) {
            brain.perceive(this);
            brain.think();
            brain.command(this);
            execute();
        }
    }

    @Override
    public void onScannedRobot(ScannedRobotEvent event) {
        brain.scans.add(event);
    }

    @Override
    public void onBulletHit(BulletHitEvent event) {
        brain.enemy(event.getName()).expectedEnergy = event.getEnergy();
    }

    @Override
    public void onHitByBullet(HitByBulletEvent event) {
        brain.enemy(event.getName()).gain += Rules.getBulletHitBonus(event.getPower());
        brain.hitByBulletAt = getTime();
    }

    @Override
    public void onHitRobot(HitRobotEvent event) {
        brain.enemy(event.getName()).loss += Rules.ROBOT_HIT_DAMAGE;
        brain.hitRobotAt = getTime();
    }

    @Override
    public void onHitWall(HitWallEvent event) {
        brain.hitWallAt = getTime();
    }

    @Override
    public void onRobotDeath(RobotDeathEvent event) {
        brain.enemy(event.getName()).known = false;
    }

    /** An enemy at its latest scan. Angles are radians. */
    private static final class Enemy {
        private static final double ROUNDING = 1e-3;

        boolean known;
        double x, y, heading, velocity, energy, turnRate;
        long seenAt, firedAt = World.LONG_AGO;
        /** The scanned energy, corrected for bullets and rams, so that they are not mistaken for a shot. */
        double expectedEnergy, gain, loss;

        void note(ScannedRobotEvent scan, World world) {
            // After a skipped turn, two scans can arrive together.
            long gap = Math.max(world.time - seenAt, 1);
            double drop = expectedEnergy - scan.getEnergy();
            // No tank brakes harder than the rules allow, so a sudden stop was a wall, and explains the drop.
            double braking = Math.abs(velocity) - Math.abs(scan.getVelocity());
            if (drop > Rules.MIN_BULLET_POWER - ROUNDING && drop < Rules.MAX_BULLET_POWER + ROUNDING
                    && braking <= Rules.DECELERATION * gap + ROUNDING) {
                firedAt = world.time - (gap + 1) / 2;
            }
            double turned = scan.getHeadingRadians() - heading;
            turned -= 2 * Math.PI * Math.floor(turned / (2 * Math.PI) + 0.5);
            double limit = Rules.MAX_TURN_RATE_RADIANS;
            turnRate = known ? Math.min(Math.max(turned / gap, -limit), limit) : 0;

            double tan = Math.tan((world.heading + scan.getBearingRadians()) * 0.5);
            double scale = 2 / (1 + tan * tan);
            x = world.x + tan * scale * scan.getDistance();
            y = world.y + (scale - 1) * scan.getDistance();
            heading = scan.getHeadingRadians();
            velocity = scan.getVelocity();
            energy = expectedEnergy = scan.getEnergy();
            seenAt = world.time;
            known = true;
        }
    }

    /** The first wish of a turn for one actuator, or NaN. */
    private static final class Wish {
        double value = Double.NaN;

        double take() {
            double taken = value;
            value = Double.NaN;
            return taken;
        }
    }

    /** What the robot knows, and what it wishes. Angles are radians. */
    private abstract static class World extends Words {
        static final long LONG_AGO = -1000;

        final List<ScannedRobotEvent> scans = new ArrayList<>();
        final Map<String, Enemy> enemies = new LinkedHashMap<>();
        final Wish driveWish = new Wish(), turnWish = new Wish(), haltWish = new Wish();
        final Wish radarWish = new Wish(), gunWish = new Wish(), fireWish = new Wish();

        double x, y, heading, gunHeading, radarHeading, velocity, energy, gunHeat, width, height;
        double direction = 1, distanceRemaining, turnRemaining, resumableDistance, resumableTurn;
        double forceX, forceY;
        long time, hitWallAt = LONG_AGO, hitRobotAt = LONG_AGO, hitByBulletAt = LONG_AGO;
        int others, spotted;
        /** The nearest known enemy, which is the target too. All zeros while there is none. */
        Enemy nearest;
        boolean executed;
        private boolean stopped;
        private final List<double[]> gravityPoints = new ArrayList<>();

        Enemy enemy(String name) {
            enemies.putIfAbsent(name, new Enemy());
            return enemies.get(name);
        }

        void perceive(AdvancedRobot robot) {
            feel(robot);
            for (Enemy enemy : enemies.values()) {
                enemy.expectedEnergy = enemy.expectedEnergy + enemy.gain - enemy.loss;
                enemy.gain = enemy.loss = 0;
            }
            for (ScannedRobotEvent scan : scans) {
                enemy(scan.getName()).note(scan, this);
            }
            scans.clear();
            findNearest();
            feelGravity();
        }

        private void feel(AdvancedRobot robot) {
            time = robot.getTime();
            others = robot.getOthers();
            width = robot.getBattleFieldWidth();
            height = robot.getBattleFieldHeight();
            x = robot.getX();
            y = robot.getY();
            heading = robot.getHeadingRadians();
            gunHeading = robot.getGunHeadingRadians();
            radarHeading = robot.getRadarHeadingRadians();
            velocity = robot.getVelocity();
            direction = velocity == 0 ? direction : Math.signum(velocity);
            energy = robot.getEnergy();
            gunHeat = robot.getGunHeat();
            distanceRemaining = robot.getDistanceRemaining();
            turnRemaining = robot.getTurnRemainingRadians();
            if (!stopped) {
                resumableDistance = distanceRemaining;
                resumableTurn = turnRemaining;
            }
        }

        private void findNearest() {
            nearest = new Enemy();
            nearest.firedAt = 0;
            spotted = 0;
            double least = Double.POSITIVE_INFINITY;
            for (Enemy enemy : enemies.values()) {
                if (enemy.known) {
                    spotted++;
                    double distance = Math.hypot(enemy.x - x, enemy.y - y);
                    if (distance < least) {
                        least = distance;
                        nearest = enemy;
                    }
                }
            }
        }

        /** Each enemy pushes from where it was scanned, from the next turn on, and fades with age. */
        private void feelGravity() {
            forceX = forceY = 0;
            for (double[] point : gravityPoints) {
                double dx = x - point[0], dy = y - point[1], squared = dx * dx + dy * dy + 1;
                double push = 1 / ((time - point[2]) * squared * Math.sqrt(squared));
                forceX += push * dx;
                forceY += push * dy;
            }
            gravityPoints.clear();
            for (Enemy enemy : enemies.values()) {
                if (enemy.known) {
                    gravityPoints.add(new double[] {enemy.x, enemy.y, enemy.seenAt});
                }
            }
        }

        void wish(Wish wish, double value) {
            if (!executed && Double.isNaN(wish.value)) {
                wish.value = finite(value);
            }
        }

        /** Drops the wishes that this program makes after it. */
        double execute() {
            executed = true;
            return 0;
        }

        /** An actuator without a wish keeps its orders. */
        void command(AdvancedRobot robot) {
            double drive = driveWish.take(), turn = turnWish.take(), halt = haltWish.take();
            double radar = radarWish.take(), gun = gunWish.take(), power = fireWish.take();
            stopped = Double.isNaN(halt) ? stopped : halt > 0;
            if (!Double.isNaN(drive)) {
                robot.setAhead(drive);
            }
            if (!Double.isNaN(turn)) {
                robot.setTurnRightRadians(turn * RADIANS);
            }
            if (!Double.isNaN(radar)) {
                robot.setTurnRadarRightRadians(radar * RADIANS);
            }
            if (!Double.isNaN(gun)) {
                robot.setTurnGunRightRadians(gun * RADIANS);
            }
            // Last, because a shot that spends all the energy makes the robot ignore further orders to move.
            if (power > 0) {
                robot.setFire(power);
            }
        }
    }

    /** The functions of the language. Their formulas round as Aalbot's own do. */
    private abstract static class Words {
        static final double DEGREES = 180 / Math.PI, RADIANS = Math.PI / 180;

        static double sequence(double first, double second) { return second; }
        static double divide(double a, double b) { return b == 0 ? 0 : a / b; }
        static double neg(double a) { return -a; }
        static double abs(double a) { return Math.abs(a); }
        static double min(double a, double b) { return Math.min(a, b); }
        static double max(double a, double b) { return Math.max(a, b); }
        static double sign(double a) { return Math.signum(a) + 0.0; }
        static double sqrt(double a) { return Math.sqrt(Math.abs(a)); }
        static double asin(double a) { return Math.asin(clamped(a)) * DEGREES; }
        static double atan2(double east, double north) { return Math.atan2(east, north) * DEGREES; }
        static double wrap(double angle) { return angle - Math.rint(angle / 360) * 360; }
        static double finite(double a) { return Double.isFinite(a) ? a : 0; }

        static double sin(double angle) {
            double tan = Math.tan(angle * (Math.PI / 360));
            return 2 / (tan + 1 / tan);
        }

        static double cos(double angle) {
            double tan = Math.tan(angle * (Math.PI / 360));
            return 2 / (tan * tan + 1) - 1;
        }

        static double random(double limit) {
            return Math.copySign(Math.floor((Math.floor(Math.abs(limit)) + 1) * Math.random()), limit);
        }

        static double clamped(double z) { return Math.min(Math.max(z, -1), 1); }
        static double tanh(double z) { return Math.tanh(2.5 * z); }
        static double sigmoid(double z) { return 0.5 + 0.5 * Math.tanh(2.5 * z); }
    }
}
