package trial;

public class Stumbler extends robocode.Robot {
    public void run() {
        throw new IllegalStateException("tripped");
    }
}
