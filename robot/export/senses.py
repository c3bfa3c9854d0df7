"""The raw senses that Java can compute, as expressions over `World` in template.java."""

JAVA_SENSES = {
    "x": "x",
    "y": "y",
    "aalbotHeading": "heading * DEGREES",
    "gunHeading": "gunHeading * DEGREES",
    "radarHeading": "radarHeading * DEGREES",
    "headingX": "Math.sin(heading)",
    "headingY": "Math.cos(heading)",
    "velocity": "velocity",
    "direction": "direction",
    "aalbotHealth": "energy",
    "gunHeat": "gunHeat",
    "distanceRemaining": "distanceRemaining",
    "turnRemaining": "turnRemaining * DEGREES",
    "savedDistance": "resumableDistance",
    "savedTurn": "resumableTurn * DEGREES",
    "currentTime": "time",
    "arenaWidth": "width",
    "arenaHeight": "height",
    "sinceWall": "time - hitWallAt",
    "sinceRam": "time - hitRobotAt",
    "sinceHit": "time - hitByBulletAt",
    "enemyCount": "others",
    "enemiesSpotted": "spotted",
    "forceX": "forceX * 1e6",
    "forceY": "forceY * 1e6",
}

_OF_AN_ENEMY = {
    "Known": "nearest.known ? 1 : 0",
    "X": "nearest.x",
    "Y": "nearest.y",
    "Heading": "nearest.heading * DEGREES",
    "Velocity": "nearest.velocity",
    "TurnRate": "nearest.turnRate * DEGREES",
    "Energy": "nearest.energy",
    "Age": "time - nearest.seenAt",
    "SinceShot": "time - nearest.firedAt",
}
# Not `stalest`, whose ties go by seat: a real robot knows no seats.
JAVA_SENSES |= {it + name: java for it in ("nearest", "target") for name, java in _OF_AN_ENEMY.items()}
