package trial;

public class Hanger extends robocode.Robot {
    public void run() {
        ahead(10);
        while (true) {}
    }
}
