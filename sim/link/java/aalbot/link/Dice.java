package aalbot.link;

import java.lang.reflect.Field;
import java.util.Random;
import java.util.SplittableRandom;
import robocode.control.RandomFactory;
import robocode.control.events.BattleAdaptor;
import robocode.control.events.RoundEndedEvent;

/** Seeds the engine and Math.random() anew for each round, so that one round's course does not shift the next. */
final class Dice extends BattleAdaptor {
    private final Random behindMathRandom;
    private SplittableRandom seeds;

    Dice() throws ReflectiveOperationException {
        // The engine's own way of seeding it stopped working in Java 12.
        Field field = Class.forName("java.lang.Math$RandomNumberGeneratorHolder")
                .getDeclaredField("randomNumberGenerator");
        field.setAccessible(true);
        behindMathRandom = (Random) field.get(null);
    }

    void beginBattle(long seed) {
        seeds = new SplittableRandom(seed);
        reseed();
    }

    @Override
    public void onRoundEnded(RoundEndedEvent event) {
        reseed();
    }

    private void reseed() {
        RandomFactory.getRandom().setSeed(seeds.nextLong());
        behindMathRandom.setSeed(seeds.nextLong());
    }
}
