export const EXAMPLES = [
  {
    name: 'Thermometer',
    summary: 'One channel on a fixed scale',
    code: `const LOW = 0;
const HIGH = 50;

function paint(ctx, width, height, { channels: [channel], colors }) {
  if (!channel) return ctx.fillText('Choose a channel.', 10, 20);
  const bulb = Math.min(width / 10, height / 8);
  const [x, top, bottom] = [width * 0.32, bulb + 4, height - 2.6 * bulb - 8];
  const yOf = (value) => bottom - ((value - LOW) / (HIGH - LOW)) * (bottom - top);

  const tube = (y, thickness, color) => {
    ctx.fillStyle = color;
    ctx.beginPath();
    ctx.roundRect(x - thickness / 2, y, thickness, bottom + bulb - y, thickness / 2);
    ctx.arc(x, bottom + 1.6 * bulb, bulb / 2 + thickness / 2, 0, 2 * Math.PI);
    ctx.fill();
  };
  tube(top - bulb / 2, bulb, colors.line);
  if (!Number.isNaN(channel.value)) tube(yOf(Math.min(HIGH, Math.max(LOW, channel.value))), bulb / 2, channel.color);

  ctx.textBaseline = 'middle';
  ctx.textAlign = 'right';
  ctx.font = '11px system-ui';
  ctx.fillStyle = colors.soft;
  for (let value = LOW; value <= HIGH; value += (HIGH - LOW) / (height > 140 ? 5 : 2)) {
    ctx.fillRect(x - bulb / 2 - 8, yOf(value), 5, 1);
    ctx.fillText(value, x - bulb / 2 - 12, yOf(value));
  }
  ctx.textAlign = 'left';
  ctx.font = \`600 \${Math.min(width / 11, height / 4)}px system-ui\`;
  ctx.fillStyle = colors.text;
  ctx.fillText(\`\${channel.text} \${channel.unit}\`, x + bulb * 1.5, height / 2, width - x - bulb * 1.5 - 8);
}
`,
  },
  {
    name: 'Radar chart',
    summary: 'Three or more channels, each within its range',
    code: `function paint(ctx, width, height, { channels, colors }) {
  if (channels.length < 3) return ctx.fillText('Choose three or more channels.', 10, 20);
  const radius = Math.max(10, Math.min(width / 2 - 40, height / 2 - 22));
  ctx.translate(width / 2, height / 2);
  const at = (i, share) => {
    const angle = (2 * Math.PI * i) / channels.length;
    return [radius * share * Math.sin(angle), -radius * share * Math.cos(angle)];
  };
  const outline = (shares) => {
    ctx.beginPath();
    shares.forEach((share, i) => ctx.lineTo(...at(i, share)));
    ctx.closePath();
    ctx.stroke();
  };

  ctx.strokeStyle = colors.line;
  for (const share of [0.25, 0.5, 0.75, 1]) outline(channels.map(() => share));

  // min and max are the extremes in the time window.
  ctx.strokeStyle = ctx.fillStyle = colors.blue;
  ctx.lineWidth = 2;
  outline(channels.map(({ value, min, max }) => 0.25 + 0.75 * ((value - min) / (max - min) || 0)));
  ctx.globalAlpha = 0.2;
  ctx.fill();

  ctx.globalAlpha = 1;
  ctx.fillStyle = colors.soft;
  ctx.font = '11px system-ui';
  ctx.textBaseline = 'middle';
  channels.forEach(({ name }, i) => {
    const [x, y] = at(i, 1 + 10 / radius);
    ctx.textAlign = Math.abs(x) < 1 ? 'center' : x > 0 ? 'left' : 'right';
    ctx.fillText(name, x, y);
  });
}
`,
  },
  {
    name: 'Ridges',
    summary: 'The recent trace of each channel, one above another',
    code: `function paint(ctx, width, height, { channels, colors, fromS, toS }) {
  if (channels.length === 0) return ctx.fillText('Choose some channels.', 10, 20);
  const lane = (height - 8) / channels.length;
  const [left, right] = [64, width - 10];
  const xOf = (timeS) => left + Math.min(1, Math.max(0, (timeS - fromS) / (toS - fromS))) * (right - left);

  channels.forEach(({ name, color, times, values, min, max }, row) => {
    const floor = (row + 1) * lane;
    ctx.fillStyle = colors.soft;
    ctx.font = '11px system-ui';
    ctx.fillText(name, 10, floor - lane / 2 + 4, left - 16);
    if (times.length === 0) return;

    ctx.beginPath();
    times.forEach((timeS, i) => ctx.lineTo(xOf(timeS), floor - (lane - 4) * ((values[i] - min) / (max - min || 1))));
    ctx.strokeStyle = ctx.fillStyle = color;
    ctx.stroke();
    ctx.lineTo(xOf(times.at(-1)), floor);
    ctx.lineTo(xOf(times[0]), floor);
    ctx.globalAlpha = 0.2;
    ctx.fill();
    ctx.globalAlpha = 1;
  });
}
`,
  },
  {
    name: 'Sonar',
    summary: 'An angle in degrees and a distance, from a sweeping sensor',
    code: `function paint(ctx, width, height, { channels: [angle, distance], colors, fromS, timeS }) {
  if (!distance) return ctx.fillText('Choose an angle and a distance.', 10, 20);
  const radius = Math.max(10, Math.min(width, height) / 2 - 8);
  ctx.translate(width / 2, height / 2 - 2);
  const at = (degrees, share) => [
    radius * share * Math.sin((degrees * Math.PI) / 180),
    -radius * share * Math.cos((degrees * Math.PI) / 180),
  ];
  const circle = (x, y, size) => {
    ctx.beginPath();
    ctx.arc(x, y, size, 0, 2 * Math.PI);
  };

  ctx.strokeStyle = colors.line;
  for (const share of [1 / 3, 2 / 3, 1]) {
    circle(0, 0, radius * share);
    ctx.stroke();
  }

  // Channels that are printed together have the same times, so their points pair up. Echoes fade with age.
  ctx.strokeStyle = ctx.fillStyle = colors.green;
  angle.times.forEach((echoS, i) => {
    if (echoS < fromS || echoS > timeS) return;
    ctx.globalAlpha = (echoS - fromS) / (timeS - fromS);
    circle(...at(angle.values[i], distance.values[i] / distance.max), 2);
    ctx.fill();
  });

  ctx.globalAlpha = 1;
  ctx.lineWidth = 2;
  ctx.beginPath();
  ctx.moveTo(0, 0);
  ctx.lineTo(...at(angle.value, 1));
  ctx.stroke();
}
`,
  },
  {
    name: 'Robot arm',
    summary: 'A joint for each channel, in degrees',
    code: `function paint(ctx, width, height, { channels, colors }) {
  if (channels.length === 0) return ctx.fillText('Choose a channel for each joint.', 10, 20);
  const length = Math.max(4, Math.min(width / 2 - 10, height - 34) / channels.length);
  const thickness = Math.min(18, length / 4);
  ctx.translate(width / 2, height - 20);
  ctx.fillStyle = colors.line;
  ctx.fillRect(-3 * thickness, 0, 6 * thickness, 10);

  ctx.lineCap = 'round';
  ctx.lineWidth = thickness;
  for (const { value, color } of channels) {
    ctx.rotate(((value || 0) * Math.PI) / 180);
    ctx.strokeStyle = color;
    ctx.beginPath();
    ctx.moveTo(0, 0);
    ctx.lineTo(0, -length);
    ctx.stroke();
    ctx.fillStyle = colors.surface;
    ctx.beginPath();
    ctx.arc(0, 0, thickness / 4, 0, 2 * Math.PI);
    ctx.fill();
    ctx.translate(0, -length);
  }
}
`,
  },
];
