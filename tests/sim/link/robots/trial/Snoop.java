package trial;

public class Snoop extends robocode.Robot {
    public void run() {
        ahead(10);
        new java.io.File("config/robocode.properties").exists();
    }
}
