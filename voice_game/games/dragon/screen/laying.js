// The tile in a child's hand: which legal space it hovers over, and which way round.

let placements = [];
let chosen = null;
let asked = false;

const sameSpace = (a, b) => a.row === b.row && a.column === b.column;
const waysAt = (space) => placements.filter((placement) => sameSpace(placement, space));

/** The tile keeps its space through a pause or another question, but can be moved only at its own. */
export function followLaying(board, question) {
  placements = board.placements;
  asked = question?.topic === "lay";
  chosen = placements.find(({ id }) => id === chosen?.id) ?? placements[0] ?? null;
}

export const chosenPlacement = () => chosen;

export const isLaying = () => asked && chosen !== null;

export const legalSpaces = () =>
  placements.filter((one) => asked && waysAt(one)[0] === one).map(({ row, column }) => ({ row, column }));

export const waysToTurn = () => waysAt(chosen).length;

export function turnTile() {
  const ways = waysAt(chosen);
  chosen = ways[(ways.indexOf(chosen) + 1) % ways.length];
}

/** Touching the space that already holds the tile turns it. */
export function pickSpace(space) {
  if (chosen && sameSpace(chosen, space)) {
    turnTile();
  } else {
    [chosen] = waysAt(space);
  }
}
