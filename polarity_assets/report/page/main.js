const darkSystem = matchMedia("(prefers-color-scheme: dark)");
const isDark = () => (chosen("theme") ? chosen("theme") === "dark" : darkSystem.matches);

function showTheme() {
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
  byId("theme").textContent = isDark() ? "Light theme" : "Dark theme";
  return drawAllAgain();
}

document.documentElement.classList.add("scripted");
byId("theme").addEventListener("click", () => choose({ theme: isDark() ? "light" : "dark" }));
darkSystem.addEventListener("change", showTheme);
watch(["theme"], showTheme);
startDictionary();
startPrices();
startTermPages();
await Promise.all([
  showChoices(),
  drawEvaluation(),
  showExampleNeighbourhoods(),
  drawMemberships("polarity"),
  drawMemberships("support"),
]);
document.body.dataset.drawn = "";
