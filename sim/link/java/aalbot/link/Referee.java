package aalbot.link;

import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.DoubleStream;
import robocode.control.events.BattleAdaptor;
import robocode.control.events.BattleErrorEvent;
import robocode.control.events.BattleFinishedEvent;
import robocode.control.events.BattleMessageEvent;
import robocode.control.events.BattleStartedEvent;
import robocode.control.events.RoundEndedEvent;
import robocode.control.events.RoundStartedEvent;
import robocode.control.events.TurnEndedEvent;
import robocode.control.snapshot.IBulletSnapshot;
import robocode.control.snapshot.IRobotSnapshot;
import robocode.control.snapshot.IScoreSnapshot;
import robocode.control.snapshot.ITurnSnapshot;

/** Follows the battle, and tells Python how each round ended and what went wrong. */
final class Referee extends BattleAdaptor {
    private static final int ERRORS_KEPT = 3;
    private static final int ERROR_LENGTH = 400;

    /** One robot's round. */
    private static final class Card {
        double[] points = new double[6];
        boolean dead;
        int outlivedBy;
        int skippedTurns;
        int wipedScores;
        int crashes;
        int firstBullet = Integer.MAX_VALUE;
    }

    private final Pipe pipe;
    private final RobotThreads threads;
    private final Card[] cards;
    private final Queue<String> messages = new ConcurrentLinkedQueue<>();
    private final List<String> errors = new CopyOnWriteArrayList<>();
    private volatile List<String> names = List.of();
    private int round;
    private int decidedAt;

    Referee(Pipe pipe, RobotThreads threads, int seats) {
        this.pipe = pipe;
        this.threads = threads;
        cards = new Card[seats];
    }

    int seatOf(String robot) {
        return names.indexOf(robot);
    }

    /** Counts a robot's shots in this round from 0. The engine's ids run on through the battle. */
    int shotNumber(int seat, int bulletId) {
        cards[seat].firstBullet = Math.min(cards[seat].firstBullet, bulletId);
        return bulletId - cards[seat].firstBullet;
    }

    String errorsOr(String otherwise) {
        return errors.isEmpty() ? otherwise : "Robocode says: " + String.join("; ", errors);
    }

    @Override
    public void onBattleError(BattleErrorEvent event) {
        String error = shortened(event.getError());
        if (!errors.contains(error)) {
            errors.add(error);
        }
        if (errors.size() > ERRORS_KEPT) {
            errors.remove(0);
        }
    }

    @Override
    public void onBattleMessage(BattleMessageEvent event) {
        // The engine marks each robot's start with a dot, in the same line as whatever comes next.
        event.getMessage().lines().forEach(line -> messages.add(line.replaceFirst("^\\.+", "")));
    }

    @Override
    public void onBattleStarted(BattleStartedEvent event) {
        // The engine fights on without a robot whose classes it cannot resolve.
        if (event.getRobotsCount() != cards.length) {
            pipe.complain(Pipe.Kind.REFUSED, "a robot could not be loaded. " + errorsOr(""));
        }
        threads.roundIsAboutToStart();
    }

    @Override
    public void onRoundStarted(RoundStartedEvent event) {
        threads.roundHasStarted();
        if (event.getRound() > 0) {
            reportRound();
        }
        round = event.getRound();
        IRobotSnapshot[] robots = event.getStartSnapshot().getRobots();
        names = Arrays.stream(robots).map(IRobotSnapshot::getName).toList();
        Arrays.setAll(cards, seat -> new Card());
        decidedAt = 0;
        for (IRobotSnapshot robot : robots) {
            if (robot.isSentryRobot()) {
                pipe.complain(Pipe.Kind.REFUSED, robot.getName() + " is a border sentry, which cannot compete");
            }
        }
        readMessages(true);
    }

    @Override
    public void onTurnEnded(TurnEndedEvent event) {
        ITurnSnapshot turn = event.getTurnSnapshot();
        IRobotSnapshot[] robots = turn.getRobots();
        int alive = (int) Arrays.stream(robots).filter(robot -> robot.getState().isAlive()).count();
        for (int seat = 0; seat < robots.length && decidedAt == 0; seat++) {
            follow(robots[seat], cards[seat], alive);
        }
        for (IBulletSnapshot bullet : turn.getBullets()) {
            if (!bullet.isExplosion()) {
                shotNumber(bullet.getOwnerIndex(), bullet.getBulletId());
            }
        }
        if (decidedAt == 0 && alive <= 1) {
            decidedAt = turn.getTurn();
        }
    }

    @Override
    public void onRoundEnded(RoundEndedEvent event) {
        threads.roundIsAboutToStart();
    }

    @Override
    public void onBattleFinished(BattleFinishedEvent event) {
        if (event.isAborted()) {
            pipe.complain(Pipe.Kind.FAILED, "the battle was stopped before its end. " + errorsOr(""));
        } else {
            reportRound();
        }
    }

    /** Not at the round's very end, because the engine holds back what robots' threads log until later. */
    private void reportRound() {
        readMessages(false);
        DoubleStream.Builder result = DoubleStream.builder().add(round).add(decidedAt);
        for (Card card : cards) {
            DoubleStream.of(card.points).forEach(result);
            result.add(card.outlivedBy).add(card.skippedTurns).add(card.wipedScores).add(card.crashes);
        }
        pipe.send(Pipe.Kind.ROUND, result.build().toArray());
    }

    private void follow(IRobotSnapshot robot, Card card, int alive) {
        IScoreSnapshot score = robot.getScoreSnapshot();
        double[] points = {score.getCurrentSurvivalScore(), score.getCurrentSurvivalBonus(),
                score.getCurrentBulletDamageScore(), score.getCurrentBulletKillBonus(),
                score.getCurrentRammingDamageScore(), score.getCurrentRammingKillBonus()};
        if (DoubleStream.of(points).sum() < DoubleStream.of(card.points).sum()) {
            card.wipedScores++;
        }
        card.points = points;
        String console = robot.getOutputStreamSnapshot();
        if (console != null && !console.isEmpty()) {
            String skipped = "SYSTEM: " + robot.getShortName() + " skipped turn ";
            card.skippedTurns += console.lines().filter(line -> line.startsWith(skipped)).count();
        }
        if (robot.getState().isDead() && !card.dead) {
            card.dead = true;
            card.outlivedBy = alive;
            threads.letFinishItsTurn(robot.getName());
        }
    }

    /** The engine's log is the only public word on why a robot has dropped out. */
    private void readMessages(boolean beforeFirstTurn) {
        for (String message; (message = messages.poll()) != null;) {
            for (int seat = 0; seat < cards.length; seat++) {
                String name = names.get(seat);
                boolean crashed = message.startsWith(name + ": Exception: ")
                        || message.startsWith(name + ": Throwable: ")
                        || message.equals("Robot disabled: " + name);
                if (message.startsWith(name + " has caused a security violation")) {
                    pipe.complain(Pipe.Kind.REFUSED, name + " broke Robocode's security rules. " + errorsOr(""));
                } else if (message.startsWith(name + " could not be started")) {
                    pipe.complain(Pipe.Kind.REFUSED, name + " could not be started. " + errorsOr(""));
                } else if (message.startsWith(name + " still has not started")) {
                    pipe.complain(Pipe.Kind.FAILED, name + " did not start within Robocode's time limit of 10 s");
                } else if (crashed && beforeFirstTurn) {
                    pipe.complain(Pipe.Kind.REFUSED, name + " crashed before its first turn. Robocode says: "
                            + shortened(message));
                } else if (crashed) {
                    cards[seat].crashes++;
                }
            }
        }
    }

    private static String shortened(String text) {
        String line = text.strip().lines().findFirst().orElse("");
        return line.substring(0, Math.min(line.length(), ERROR_LENGTH));
    }
}
