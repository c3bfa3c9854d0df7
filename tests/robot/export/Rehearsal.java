import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.BufferedOutputStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import robocode.*;
import robocode.robotinterfaces.peer.IAdvancedRobotPeer;

/**
 * Stands in for the engine: plays recorded rounds to robots, and prints their orders after each turn.
 * A round is a class's name, a line "state;event;event" for each turn, and "end".
 */
public class Rehearsal implements InvocationHandler {
    private static final List<String> STATE = List.of("getX", "getY", "getBodyHeading", "getGunHeading",
            "getRadarHeading", "getVelocity", "getEnergy", "getGunHeat", "getDistanceRemaining",
            "getBodyTurnRemaining", "getGunTurnRemaining", "getRadarTurnRemaining", "firePower", "getTime",
            "getOthers", "getBattleFieldWidth", "getBattleFieldHeight");
    private static final List<String> ORDERS = List.of("setMove", "setTurnBody", "setTurnGun", "setTurnRadar", "setFire");
    private static final int FIRST_ORDER = 8, ENERGY = 6;
    private static final BufferedReader IN = new BufferedReader(new InputStreamReader(System.in));
    private static final PrintStream OUT = new PrintStream(new BufferedOutputStream(System.out));

    private static class RoundOver extends Error {}

    private AdvancedRobot robot;
    private double[] state;

    public static void main(String[] arguments) throws Exception {
        for (String name; (name = IN.readLine()) != null; ) {
            Rehearsal engine = new Rehearsal();
            engine.robot = (AdvancedRobot) Class.forName(name).getConstructor().newInstance();
            engine.robot.setPeer((IAdvancedRobotPeer) Proxy.newProxyInstance(
                    Rehearsal.class.getClassLoader(), new Class<?>[] {IAdvancedRobotPeer.class}, engine));
            try {
                engine.nextTurn();
                engine.robot.run();
            } catch (RoundOver over) {
                OUT.flush();
            }
        }
    }

    private void nextTurn() throws Exception {
        String[] turn = IN.readLine().split(";");
        if (turn[0].equals("end")) {
            throw new RoundOver();
        }
        state = numbers(turn[0].split(" "), 0);
        for (String event : Arrays.copyOfRange(turn, 1, turn.length)) {
            String[] words = event.split(" ");
            double[] n = numbers(words, 1);
            String other = "robot " + n[0];
            switch (words[0]) {
                case "scans" -> robot.onScannedRobot(new ScannedRobotEvent(other, n[5], n[1], n[2], n[3], n[4], false));
                case "hits_taken" -> robot.onHitByBullet(new HitByBulletEvent(n[2], bullet(other, n[4])));
                case "hits_dealt" -> robot.onBulletHit(new BulletHitEvent(other, n[2], bullet("me", n[3])));
                case "robot_collisions" -> robot.onHitRobot(new HitRobotEvent(other, n[1], n[2], n[3] != 0));
                case "wall_collisions" -> robot.onHitWall(new HitWallEvent(n[0]));
                case "robot_deaths" -> robot.onRobotDeath(new RobotDeathEvent(other));
                default -> throw new IllegalArgumentException(event);
            }
        }
    }

    private static Bullet bullet(String owner, double power) {
        return new Bullet(0, 0, 0, power, owner, null, false, 0);
    }

    private static double[] numbers(String[] words, int first) {
        return Arrays.stream(words).skip(first).mapToDouble(Double::parseDouble).toArray();
    }

    @Override
    public Object invoke(Object peer, Method method, Object[] arguments) throws Exception {
        String name = method.getName();
        int order = ORDERS.indexOf(name);
        if (name.equals("execute")) {
            for (int place = 0; place < ORDERS.size(); place++) {
                OUT.print(state[FIRST_ORDER + place] + " ");
            }
            OUT.println();
            nextTurn();
        } else if (name.equals("setFire")) {
            state[FIRST_ORDER + order] = Math.min(Math.max((double) arguments[0], 0.1), 3);
        } else if (order >= 2 || (order >= 0 && state[ENERGY] > 0)) {
            state[FIRST_ORDER + order] = (double) arguments[0];
        } else if (STATE.contains(name)) {
            double value = state[STATE.indexOf(name)];
            Class<?> type = method.getReturnType();
            return type == long.class ? (Object) (long) value : type == int.class ? (Object) (int) value : (Object) value;
        }
        return null;
    }
}
