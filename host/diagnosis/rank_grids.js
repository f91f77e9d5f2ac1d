// The timeline and the traffic matrix: grids with a row for each rank, or for each group of ranks.
{
  const margin = { left: 44, top: 22, right: 40 };
  const commas = (number) => Math.round(number).toLocaleString("en-US");

  const rowsOf = ({ ranks, ranksPerRow }) =>
    Array.from({ length: Math.ceil(ranks / ranksPerRow) }, (_, row) => {
      const first = row * ranksPerRow;
      const size = Math.min(ranksPerRow, ranks - first);
      return { first, size, name: size > 1 ? `ranks ${first} to ${first + size - 1}` : `rank ${first}` };
    });

  // `paint` draws a cell into a context, and `describe` gives its tooltip.
  const drawGrid = (parent, { title, rows, columns, wide, tall, labelEvery, columnLabel, paint, describe }) => {
    const [width, height] = [margin.left + columns * wide + margin.right, margin.top + rows.length * tall];
    const sharpness = 2;
    const canvas = add(parent, "canvas",
      { width: sharpness * width, height: sharpness * height, role: "img", ariaLabel: title });
    Object.assign(canvas.style, { width: `${width}px`, maxWidth: "100%" });
    const context = canvas.getContext("2d");
    context.scale(sharpness, sharpness);
    context.translate(margin.left, margin.top);
    rows.forEach((_, row) => {
      for (let column = 0; column < columns; ++column) paint(context, row, column, column * wide, row * tall);
    });

    Object.assign(context, { fillStyle: "#555d6b", font: "11px system-ui", textBaseline: "middle" });
    for (let column = 0; column < columns; column += labelEvery) {
      context.fillRect(column * wide, -14, 0.5, 14);
      context.fillText(columnLabel(column), column * wide + 3, -9);
    }
    context.textAlign = "right";
    rows.forEach(({ first }, row) => {
      if (row % Math.ceil(14 / tall) === 0) context.fillText(first, -6, (row + 0.5) * tall);
    });

    canvas.onmousemove = ({ offsetX, offsetY }) => {
      const scale = width / canvas.clientWidth;
      const column = Math.floor((offsetX * scale - margin.left) / wide);
      const row = Math.floor((offsetY * scale - margin.top) / tall);
      canvas.title = row in rows && column >= 0 && column < columns ? describe(row, column) : "";
    };
  };

  const addKey = (legend, background, text, width = "1.4em") => {
    Object.assign(add(legend, "span", { className: "scale" }).style, { background, width });
    legend.append(text);
  };

  figures.timeline = (element, data) => {
    const activities = [["computing", "#8fb8e8"], ["communicating", "#f2b134"], ["waiting", "#c62839"]];
    const legend = add(element, "p");
    for (const [name, colour] of activities) addKey(legend, colour, `${name} `);

    const { binCycles, end } = data;
    const rows = rowsOf(data);
    const columns = data.rows[0].length;
    const wide = Math.floor(2 * 876 / Math.max(columns, 1)) / 2;
    const tall = Math.min(24, Math.floor(640 / rows.length));
    const shares = (row, bin) => {
      const [computing, inCall, waiting] = data.rows[row][bin];
      const whole = rows[row].size * Math.min(binCycles, end - bin * binCycles);
      return [computing, Math.max(0, inCall - waiting), Math.min(waiting, inCall)].map((cycles) => cycles / whole);
    };
    drawGrid(element, {
      title: "What each rank did, cycle by cycle", rows, columns, wide, tall,
      labelEvery: Math.ceil(110 / wide),
      columnLabel: (bin) => commas(bin * binCycles),
      paint(context, row, bin, x, y) {
        shares(row, bin).forEach((share, activity) => {
          context.fillStyle = activities[activity][1];
          context.fillRect(x, y, wide, share * (tall - 1));
          y += share * (tall - 1);
        });
      },
      describe: (row, bin) => `${rows[row].name}, from cycle ${commas(bin * binCycles)}: ` +
        shares(row, bin).map((share, activity) => `${commas(100 * share)} % ${activities[activity][0]}`).join(", "),
    });
  };

  figures.traffic = (element, data) => {
    const rows = rowsOf(data);
    const most = data.bytes.reduce((a, b) => Math.max(a, b), 0);
    const shade = (share) => `hsl(215 74% ${88 - 66 * share}%)`;
    addKey(add(element, "p", { textContent: "1" }), `linear-gradient(to right, ${shade(0)}, ${shade(1)})`,
      `${commas(most)} bytes`, "200px");

    const side = Math.min(32, Math.floor(640 / rows.length));
    const bytes = (row, column) => data.bytes[row * rows.length + column];
    drawGrid(element, {
      title: "Bytes from each rank to each other", rows, columns: rows.length, wide: side, tall: side,
      labelEvery: Math.ceil(32 / side),
      columnLabel: (column) => rows[column].first,
      paint(context, row, column, x, y) {
        context.fillStyle = bytes(row, column) > 0 ? shade(bytes(row, column) / most) : "#f5f6f8";
        context.fillRect(x, y, side - 0.5, side - 0.5);
      },
      describe: (row, column) => `${rows[row].name} to ${rows[column].name}: ${commas(bytes(row, column))} bytes`,
    });
  };
}
