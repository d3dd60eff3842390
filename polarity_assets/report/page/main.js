byId("loading").remove();
startDictionary();
startTermPages();
await Promise.all([
  drawEvaluation(),
  startPrices(),
  showExampleNeighbourhoods(),
  drawMemberships("polarity"),
  drawMemberships("support"),
]);
document.body.dataset.drawn = "";
