// The tile in a child's hand. The game keeps where it hovers and which way round, so a reload changes nothing.

const sameSpace = (a, b) => a.row === b.row && a.column === b.column;
const waysAt = ({ placements }, space) => placements.filter((placement) => sameSpace(placement, space));

export const heldTile = ({ placements }) => placements.find(({ held }) => held) ?? null;

/** The next way round for the held tile, in its own space. */
export function turnedTile(board) {
  const ways = waysAt(board, heldTile(board));
  return ways[(ways.findIndex(({ held }) => held) + 1) % ways.length];
}

/** What touching each space would do. Touching the one that already holds the tile turns it. */
export const legalSpaces = (board) =>
  board.placements
    .filter((one) => waysAt(board, one)[0] === one)
    .map((one) => (sameSpace(one, heldTile(board)) ? turnedTile(board) : one));
