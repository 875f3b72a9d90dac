// Text enters the page only as text nodes, so a query can never become markup.
const form = document.querySelector("form");
const box = document.getElementById("query");
const list = document.getElementById("suggestions");
const verdict = document.getElementById("verdict");
const PATIENCE = 5000; // milliseconds to wait for a reply
const pending = {}; // by route, the controller of its latest request
let offered = [];
let chosen = -1;

function element(tag, children, properties = {}) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Each request cancels the one before it on its route, so a late reply never replaces a newer one.
async function ask(route, parameters, show) {
  pending[route]?.abort();
  pending[route] = new AbortController();
  const signal = AbortSignal.any([pending[route].signal, AbortSignal.timeout(PATIENCE)]);
  try {
    const reply = await fetch(`v1/${route}?${new URLSearchParams(parameters)}`, { signal });
    const body = await reply.json();
    if (reply.ok) show(body);
    else say(`Sorry, ${body.error}.`);
  } catch (error) {
    if (error.name !== "AbortError") say("The service does not answer.");
  }
}

function say(...parts) {
  offer([]);
  verdict.replaceChildren(...parts);
}

// Shows a list of queries. The highlight stays on the query that had it, if that is among them.
function offer(texts) {
  const typed = box.value.toLowerCase();
  const highlighted = offered[chosen];
  const options = texts.map((text, at) => {
    const shared = text.startsWith(typed) ? typed.length : 0;
    const parts = [text.slice(0, shared), element("b", [text.slice(shared)])];
    return element("li", parts, { id: `option-${at}`, role: "option", onclick: () => search(text) });
  });
  offered = texts;
  list.replaceChildren(...options);
  list.hidden = !options.length;
  box.ariaExpanded = String(!list.hidden);
  choose(texts.indexOf(highlighted));
}

function complete() {
  ask("complete", { q: box.value, k: 8 }, (reply) => offer(reply.suggestions.map((s) => s.text)));
}

function choose(at) {
  chosen = at;
  [...list.children].forEach((option, index) => (option.ariaSelected = String(index === at)));
  box.setAttribute("aria-activedescendant", list.children[at]?.id ?? "");
}

function marked(query, edits) {
  let done = 0;
  const parts = edits.flatMap(({ start_utf16, end_utf16, replacement }) => {
    const before = query.slice(done, start_utf16);
    done = end_utf16;
    return [before, element("b", [replacement])];
  });
  return [...parts, query.slice(done)];
}

function search(query) {
  box.value = query;
  dismiss();
  if (new URLSearchParams(location.search).get("q") !== query) {
    history.pushState(null, "", `?${new URLSearchParams({ q: query })}`);
  }
  ask("correct", { q: query }, (reply) => {
    const reading = marked(query, reply.edits);
    if (reply.verdict === "replace") {
      const asTyped = element("button", [query], { onclick: () => say(`Searching for ${query}.`) });
      say("Searching for ", ...reading, ". Search instead for ", asTyped, "?");
    } else if (reply.verdict === "suggest") {
      say("Did you mean ", element("button", reading, { onclick: () => search(reply.text) }), "?");
    } else {
      const doubt = reply.verdict === "unknown" ? " It has a word that is not known here." : "";
      say(`Searching for ${query}.${doubt}`);
    }
  });
}

function dismiss() {
  pending.complete?.abort();
  offer([]);
}

// The address holds the search, so that reloading, going back and sharing a link all work.
function searchFromAddress() {
  const query = new URLSearchParams(location.search).get("q") ?? "";
  pending.correct?.abort();
  box.value = query;
  if (query) search(query);
  else say();
}

box.addEventListener("input", () => {
  pending.correct?.abort();
  verdict.replaceChildren();
  choose(-1);
  // Until the reply comes, only the queries that still fit are left to pick from.
  offer(offered.filter((text) => text.startsWith(box.value.toLowerCase())));
  complete();
});
box.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.key === "Escape") dismiss();
  if (!step || event.isComposing) return;
  event.preventDefault();
  if (list.hidden) return complete();
  const places = offered.length + 1; // the box itself is one of them
  choose(((chosen + 1 + step + places) % places) - 1);
});
box.addEventListener("blur", dismiss);
list.addEventListener("mousedown", (event) => event.preventDefault()); // the box keeps the focus
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const query = offered[chosen] ?? box.value;
  if (query.trim()) search(query);
});
addEventListener("popstate", searchFromAddress);
searchFromAddress();
