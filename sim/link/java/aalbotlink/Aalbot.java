package aalbotlink;

import aalbot.link.Relay;
import java.awt.Color;
import robocode.AdvancedRobot;
import robocode.StatusEvent;

/** Sits in a seat for a robot that thinks in Python. */
public class Aalbot extends AdvancedRobot {
    private boolean wantsScan;

    @Override
    public void run() {
        setColors(new Color(0x211a52), Color.WHITE, new Color(0xdf8e2e));
        while (true) {
            if (wantsScan) {
                scan();
            } else {
                execute();
            }
        }
    }

    /** The status comes first in every turn, while the turn's other events are still in the queue. */
    @Override
    public void onStatus(StatusEvent event) {
        wantsScan = Relay.takeTurn(this, event.getStatus());
    }
}
