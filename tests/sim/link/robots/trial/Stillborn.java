package trial;

public class Stillborn extends robocode.Robot {
    public Stillborn() {
        throw new IllegalStateException("no fuel");
    }
}
