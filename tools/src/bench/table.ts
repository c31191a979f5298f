/** Prints a Markdown table row by row. Its first column of figures is a peer's, and the others are ratios to that. */
export class RatioTable {
  private readonly ratios: number[][] = [];

  constructor(
    title: string,
    private readonly columns: readonly string[],
  ) {
    console.log(`\n${title}\n`);
    this.print('', columns);
    console.log(`|${'---|'.repeat(columns.length + 1)}`);
  }

  add(name: string, [peer, ...others]: readonly number[], unit = 's'): void {
    const ratios = others.map((figure) => figure / peer);
    this.ratios.push(ratios);
    this.print(name, [`${peer.toFixed(peer < 20 ? 2 : 0)} ${unit}`, ...ratios.map((ratio) => ratio.toFixed(2))]);
  }

  /** Adds the geometric mean of the rows since the last one. */
  addMean(name: string): void {
    const rows = this.ratios.splice(0);
    if (rows.length === 0) return;
    const mean = (column: number): number =>
      rows.reduce((product, row) => product * row[column], 1) ** (1 / rows.length);
    this.print(`**${name}**`, ['', ...rows[0].map((_, column) => `**${mean(column).toFixed(2)}**`)]);
  }

  private print(name: string, cells: readonly string[]): void {
    const padded = cells.map((cell, index) => cell.padStart(Math.max(8, this.columns[index].length)));
    console.log(`| ${name.padEnd(18)} | ${padded.join(' | ')} |`);
  }
}
