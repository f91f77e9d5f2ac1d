// The sources' service: a tile for each node, coloured by one of its figures. A third dimension is drawn as planes.
figures.sources = (element, { sides: [wide, tall], measures }) => {
  const controls = add(element, "div");
  const stage = add(element, "div");
  menu(controls, "Colour", measures.map(({ name }) => name), 0, (index) => {
    const { name, values } = measures[index];
    const most = values.reduce((a, b) => Math.max(a, b ?? 0), 0);
    stage.replaceChildren();
    heatLegend(stage, most, name);
    for (let first = 0; first < values.length; first += wide * tall) {
      const plane = add(stage, "div", { className: "tiles" });
      plane.style.gridTemplateColumns = `repeat(${wide}, minmax(0, 44px))`;
      values.slice(first, first + wide * tall).forEach((value, place) => {
        const title = `node ${first + place}: ${value === null ? "sent nothing" : `${value.toPrecision(3)} ${name}`}`;
        const tile = add(plane, "div", { textContent: wide <= 32 ? first + place : "", title });
        if (value === null) return;
        tile.style.background = heat(most > 0 ? value / most : 0);
        if (value > 0.6 * most) tile.style.color = "#fff";
      });
    }
  });
};
