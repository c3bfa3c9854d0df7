package trial;

/** The test deletes Missing.class. */
public class Incomplete extends robocode.Robot {
    public void run() {
        ahead(10);
        new Missing();
    }
}

class Missing {}
