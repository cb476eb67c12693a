/** The cells of the grid that more than one of the tiles covers. */
export function sharedCells(tiles) {
  const seen = new Set();
  return tiles
    .flatMap(({ workspace, box: { x, y, w, h } }) =>
      Array.from({ length: w * h }, (_, i) => `${workspace} ${x + (i % w)},${y + Math.floor(i / w)}`),
    )
    .filter((cell) => seen.size === seen.add(cell).size);
}
