// Draws one turn of a film. As in Robocode, y points up and headings run clockwise from north.

const COLOURS = [
  "#4da3ff", "#ff9f43", "#3ecf8e", "#ff6b81", "#b48cff", "#f2d340", "#45d0dd", "#e58fd0", "#a3c95a", "#c3cad5",
];
const RADIANS = Math.PI / 180;

const readTank = ([x, y, body, gun, radar, energy]) => ({
  x: x / 10, y: y / 10, energy: energy / 10, alive: energy >= 0,
  body: body / 10 * RADIANS, gun: gun / 10 * RADIANS, radar: radar / 10 * RADIANS,
});

class Arena {
  constructor(canvas, film) {
    this.film = film;
    [this.width, this.height] = film.arena;
    this.scale = 1600 / Math.max(this.width, this.height);
    canvas.width = this.width * this.scale;
    canvas.height = this.height * this.scale;
    this.pen = canvas.getContext("2d");
  }

  draw(frames, turn, seat, overlays) {
    const { pen } = this, frame = frames[turn], mind = frame.minds[seat];
    const tanks = frame.tanks.map(readTank), before = frames[Math.max(turn - 1, 0)].tanks.map(readTank);
    pen.setTransform(this.scale, 0, 0, -this.scale, 0, this.height * this.scale);
    this.floor();
    if (mind && overlays.map) this.targetMap(frames.findLast((f, t) => t <= turn && f.minds[seat]?.map).minds[seat].map);
    if (mind?.gravity && overlays.gravity) this.gravityField(mind.gravity, COLOURS[seat]);
    tanks.forEach((tank, i) => tank.alive && this.radarArc(tank, before[i].radar, COLOURS[i]));
    tanks.forEach((tank, i) => tank.alive || this.tank(tank, "#3a4351"));
    tanks.forEach((tank, i) => tank.alive && this.trail(frames.slice(Math.max(turn - 50, 0), turn + 1), i));
    tanks.forEach((tank, i) => tank.alive && this.tank(tank, COLOURS[i]));
    if (mind?.aim && overlays.aim) this.aim(tanks[seat], mind.aim, COLOURS[seat]);
    frame.bullets.forEach(bullet => this.bullet(bullet));
    tanks.forEach((tank, i) => tank.alive && this.label(tank, this.film.names[i]));
  }

  // Calls `paint` with the origin at x, y, and the y axis along the heading.
  at(x, y, heading, colour, alpha, paint) {
    const { pen } = this;
    pen.save();
    pen.translate(x, y);
    pen.rotate(-heading);
    pen.fillStyle = pen.strokeStyle = colour;
    pen.globalAlpha = alpha;
    pen.beginPath();
    paint(pen);
    pen.restore();
  }

  floor() {
    this.at(0, 0, 0, "#151d29", 1, pen => pen.fillRect(0, 0, this.width, this.height));
    this.at(0, 0, 0, "#fff", 0.05, pen => {
      for (let x = 100; x < this.width; x += 100) pen.fillRect(x, 0, 1, this.height);
      for (let y = 100; y < this.height; y += 100) pen.fillRect(0, y, this.width, 1);
    });
  }

  tank({ x, y, body, gun, radar }, colour) {
    const half = this.film.tankSize / 2;
    this.at(x, y, body, colour, 1, pen => {
      pen.fillRect(6 - half, 2 - half, 2 * half - 12, 2 * half - 4);
      pen.globalAlpha = 0.55;
      for (const left of [-half, half - 5]) pen.fillRect(left, -half, 5, 2 * half);
    });
    this.at(x, y, gun, "#10161f", 1, pen => {
      pen.arc(0, 0, 9, 0, 2 * Math.PI);
      pen.rect(-3.5, 0, 7, half + 11);
      pen.fill();
      pen.fillStyle = colour;
      pen.fillRect(-2, 8, 4, half + 2);
    });
    this.at(x, y, radar, "#fff", 0.8, pen => {
      pen.lineWidth = 1.5;
      pen.arc(0, 4, 6, 1.1 * Math.PI, 1.9 * Math.PI);
      pen.stroke();
    });
  }

  radarArc({ x, y, radar }, before, colour) {
    const swept = Math.atan2(Math.sin(radar - before), Math.cos(radar - before)), range = this.film.radarRange;
    this.at(x, y, radar, colour, 1, pen => {
      const glow = pen.createRadialGradient(0, 0, 0, 0, 0, range);
      [[0, "38"], [0.3, "10"], [1, "04"]].forEach(([stop, alpha]) => glow.addColorStop(stop, colour + alpha));
      pen.fillStyle = pen.strokeStyle = glow;
      pen.moveTo(0, 0);
      pen.arc(0, 0, range, Math.PI / 2, Math.PI / 2 + swept, swept < 0);
      pen.fill();
      pen.stroke();
    });
  }

  trail(frames, seat) {
    this.at(0, 0, 0, COLOURS[seat], 0.35, pen => {
      pen.lineWidth = 2;
      frames.map(frame => readTank(frame.tanks[seat])).forEach(({ x, y }) => pen.lineTo(x, y));
      pen.stroke();
    });
  }

  bullet([seat, x, y, heading, power]) {
    this.at(x, y, heading * RADIANS, COLOURS[seat], 0.5, pen => {
      pen.fillRect(-1, -18, 2, 18);
      pen.globalAlpha = 1;
      pen.arc(0, 0, 2 + power / 12, 0, 2 * Math.PI);
      pen.fill();
    });
  }

  label({ x, y, energy }, name) {
    const { clientWidth, clientHeight } = this.pen.canvas, pixels = clientWidth < 500 ? 10 : 13;
    const size = pixels * Math.max(this.width / clientWidth, this.height / clientHeight), gap = this.film.tankSize * 0.85;
    const text = `${name.length > 20 ? "…" + name.slice(-19) : name}  ${Math.ceil(energy)}`;
    this.pen.font = `${size}px system-ui, sans-serif`;
    const half = this.pen.measureText(text).width / 2 + 4;
    const baseline = y + gap + size < this.height ? y + gap : y - gap - size;
    this.at(Math.min(Math.max(x, half), this.width - half), baseline, 0, "#e8edf4", 1, pen => {
      pen.scale(1, -1);
      pen.textAlign = "center";
      pen.fillText(text, 0, 0);
    });
  }

  targetMap(percents) {
    const [across, up] = this.film.cells, width = this.width / across, height = this.height / up;
    percents.forEach((percent, cell) => {
      const alpha = 0.35 * Math.sqrt(Math.min(percent / 100, 1));
      this.at(cell % across * width, Math.floor(cell / across) * height, 0, "#ffd9a0", alpha, pen =>
        pen.fillRect(1, 1, width - 2, height - 2));
    });
  }

  // The push that the robot would feel at each place, if the points stayed where they are.
  gravityField(points, colour) {
    const step = Math.max(this.width, this.height) / 24;
    for (let x = step / 2; x < this.width; x += step) {
      for (let y = step / 2; y < this.height; y += step) {
        let east = 0, north = 0;
        for (const [pointX, pointY, thousandths, radius] of points) {
          const distance = Math.hypot(x - pointX, y - pointY, 1);
          const push = distance <= radius ? thousandths / distance ** 3 : 0;
          east += push * (x - pointX);
          north += push * (y - pointY);
        }
        const strength = Math.min(Math.log1p(400 * Math.hypot(east, north)) / 4, 1), tip = strength * step * 0.4;
        this.at(x, y, Math.atan2(east, north), colour, 0.2 + 0.5 * strength, pen => {
          [[0, -tip], [0, tip], [-tip / 3, tip / 2], [0, tip], [tip / 3, tip / 2]].forEach(end => pen.lineTo(...end));
          pen.stroke();
        });
      }
    }
  }

  // A box where the target was last scanned, and a sight at that range where the gun is told to point.
  aim({ x, y }, [seenX, seenY, heading], colour) {
    const range = Math.hypot(seenX - x, seenY - y), half = this.film.tankSize / 2 + 5;
    this.at(seenX, seenY, 0, colour, 0.9, pen => {
      pen.setLineDash([4, 4]);
      pen.strokeRect(-half, -half, 2 * half, 2 * half);
    });
    this.at(x, y, heading / 10 * RADIANS, "#fff", 0.85, pen => {
      pen.arc(0, range, 9, 0, 2 * Math.PI);
      pen.rect(-14, range, 28, 0);
      pen.rect(0, range - 14, 0, 28);
      pen.stroke();
      pen.setLineDash([2, 6]);
      pen.beginPath();
      pen.moveTo(0, half + 8);
      pen.lineTo(0, range);
      pen.stroke();
    });
  }
}
