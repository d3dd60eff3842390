byId("loading").remove();
startDictionary();
startTermPages();
await Promise.all([
  startPrices(),
  showExampleNeighbourhoods(),
  drawMemberships("polarity"),
  drawMemberships("support"),
]);
document.body.dataset.drawn = "";
