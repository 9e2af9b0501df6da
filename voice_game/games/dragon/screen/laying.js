// The tile in a child's hand: which legal space it hovers over, and which way round.

let placements = [];
let chosen = null;

const sameSpace = (a, b) => a.row === b.row && a.column === b.column;
const waysAt = (space) => placements.filter((placement) => sameSpace(placement, space));

export function followLaying(board, question) {
  placements = (question && board.placements) || [];
  chosen = placements.find(({ id }) => id === chosen?.id) ?? null;
  // With nothing else to answer, the tile starts on a space, so that there is always a button to press.
  if (!chosen && question?.answers.length === 0) chosen = placements[0] ?? null;
}

export const chosenPlacement = () => chosen;

export const legalSpaces = () =>
  placements.filter((placement) => waysAt(placement)[0] === placement).map(({ row, column }) => ({ row, column }));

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
