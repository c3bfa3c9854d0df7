package trial;

/** Leaves a file in each round, and crashes if it finds one. */
public class Diarist extends robocode.AdvancedRobot {
    public void run() {
        execute();
        java.io.File diary = getDataFile("diary");
        if (diary.length() > 0) {
            throw new IllegalStateException("been here before");
        }
        try (robocode.RobocodeFileOutputStream out = new robocode.RobocodeFileOutputStream(diary)) {
            out.write(1);
        } catch (java.io.IOException e) {
            throw new IllegalStateException(e);
        }
    }
}
