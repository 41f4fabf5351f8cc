// The discovered network, on a circle.
const RADIUS = 100, MOST_WITH_LEVEL_NAMES = 16;

function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  return made;
}

function inWords({ devices, ways }) {
  const down = [
    ...devices.filter(([, status]) => status === "down").map(([name]) => name),
    ...ways.filter(([, , status]) => status === "down").map(([near, far]) => `${near} to ${far}`),
  ];
  return `Devices: ${devices.length}. Links: ${ways.length / 2}. Seen to be down: ${down.join(", ") || "nothing"}.`;
}

export function drawMap(svg, map) {
  const isCrowded = map.devices.length > MOST_WITH_LEVEL_NAMES;
  const angles = new Map(map.devices.map(([name], place) => [name, (2 * Math.PI * place) / map.devices.length]));
  const at = (name, radius = RADIUS) => [radius * Math.sin(angles.get(name)), -radius * Math.cos(angles.get(name))];

  const lines = map.ways.map(([near, far, status]) => {
    const [x1, y1] = at(near), [x, y] = at(far);
    const line = shape("line", { x1, y1, x2: (x1 + x) / 2, y2: (y1 + y) / 2, class: status });
    line.append(shape("title", {}, `${near} to ${far}: ${status}`));
    return line;
  });
  const devices = map.devices.flatMap(([name, status]) => {
    const [cx, cy] = at(name), [x, y] = at(name, RADIUS + (isCrowded ? 9 : 14)), isLeft = x < -1;
    const label = { x, y, class: status, "text-anchor": isLeft ? "end" : x > 1 || isCrowded ? "start" : "middle" };
    if (isCrowded) label.transform = `rotate(${(angles.get(name) * 180) / Math.PI + (isLeft ? 90 : -90)} ${x} ${y})`;
    return [shape("circle", { cx, cy, r: 5, class: status }), shape("text", label, name)];
  });

  const isEmpty = !devices.length, height = isEmpty ? 40 : isCrowded ? 340 : 256;
  svg.setAttribute("viewBox", `-180 ${-height / 2} 360 ${height}`);
  svg.setAttribute("aria-label", `The discovered network. ${inWords(map)}`);
  svg.classList.toggle("crowded", isCrowded);
  svg.replaceChildren(...lines, ...devices);
  if (isEmpty) svg.append(shape("text", { "text-anchor": "middle" }, "Scan to find the devices."));
}
