// All that the reader has chosen is kept in the address, so that Back, a reload and a copied link keep it.

const chosen = (name) => new URLSearchParams(location.hash.slice(1)).get(name) ?? "";
const watchers = [];

// `show` is called at the start, and whenever one of these choices has changed.
function watch(names, show) {
  watchers.push({ names, show });
}

function showChoices() {
  const changed = watchers.filter((watcher) => {
    const before = watcher.choices;
    watcher.choices = JSON.stringify(watcher.names.map(chosen));
    return watcher.choices !== before;
  });
  return Promise.all(changed.map(({ show }) => show()));
}

// Only a new page, such as a term's, is a step for Back.
function choose(changes, { isStep = false } = {}) {
  const choices = new URLSearchParams(location.hash.slice(1));
  for (const [name, value] of [...choices]) if (!value) choices.delete(name);
  for (const [name, value] of Object.entries(changes)) value ? choices.set(name, value) : choices.delete(name);
  history[isStep ? "pushState" : "replaceState"](null, "", `#${choices}`);
  showChoices();
}

// Ties a form control to the choice that has its id for a name.
function bind(id, alsoChosen = {}) {
  const control = byId(id);
  const isBox = control.type === "checkbox";
  control.addEventListener(control.type === "search" ? "input" : "change", () => {
    choose({ [id]: isBox && !control.checked ? "" : control.value, ...alsoChosen });
  });
  watch([id], () => {
    if (isBox) control.checked = Boolean(chosen(id));
    else if (control.value !== chosen(id)) control.value = chosen(id);
    if (control.selectedIndex < 0) control.selectedIndex = 0;
  });
}

// A link within the page adds to the choices, where a browser would replace them all.
function followLink(event) {
  const target = event.target.closest('a[href^="#"]')?.hash.slice(1);
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const choices = target.includes("=") ? Object.fromEntries(new URLSearchParams(target)) : null;
  if (choices) choose(choices, { isStep: true });
  if (choices?.term) return;
  const section = byId(choices ? "prices" : target);
  section.tabIndex = -1;
  section.focus({ preventScroll: true });
  section.scrollIntoView();
}

document.addEventListener("click", followLink);
addEventListener("hashchange", showChoices);
