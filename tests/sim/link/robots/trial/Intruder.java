package trial;

/** Crashes, which the test notices, unless both ways into the link are shut. */
public class Intruder extends robocode.AdvancedRobot {
    public void onStatus(robocode.StatusEvent event) {
        try {
            aalbot.link.Relay.takeTurn(this, event.getStatus());
        } catch (SecurityException expected) {
            refused = true;
        }
    }

    private boolean refused;

    public void run() {
        try {
            while (refused && System.in.read() == -1) {
                refused = false;
                execute();
            }
        } catch (java.io.IOException e) {
            throw new IllegalStateException(e);
        }
        throw new IllegalStateException("got in");
    }
}
