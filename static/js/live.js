// Keeps a result page current by fetching it again until its job has finished.

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 1000;
const PAUSE_AFTER_FAULT_MS = 3000;

const live = document.getElementById("live");
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Changes only what differs, so that focus, open folds and a click under way all survive.
function patch(node, fresh) {
  if (node.nodeName !== fresh.nodeName || node.id !== fresh.id) {
    node.replaceWith(fresh);
  } else if (node.nodeType === Node.ELEMENT_NODE) {
    if (node.nodeName !== "DETAILS") patchAttributes(node, fresh);
    patchChildren(node, fresh);
  } else if (node.nodeValue !== fresh.nodeValue) {
    node.nodeValue = fresh.nodeValue;
  }
}

function patchAttributes(element, fresh) {
  for (const name of element.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) element.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}

function patchChildren(element, fresh) {
  const children = [...element.childNodes];
  const wanted = [...fresh.childNodes];
  wanted.forEach((child, at) => (children[at] ? patch(children[at], child) : element.append(child)));
  children.slice(wanted.length).forEach((child) => child.remove());
}

async function refresh() {
  const response = await fetch(location.href, { cache: "no-store" });
  if (response.status === 404) return location.reload();
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  patch(live, page.getElementById("live"));
  document.title = page.title;
}

async function follow() {
  const offline = document.getElementById("offline");
  let wait = FIRST_PAUSE_MS;
  while (live.hasAttribute("data-unfinished")) {
    await pause(wait);
    if (document.hidden) continue;
    try {
      await refresh();
      offline.hidden = true;
      wait = Math.min(wait * 2, LONGEST_PAUSE_MS);
    } catch {
      offline.hidden = false;
      wait = PAUSE_AFTER_FAULT_MS;
    }
  }
  document.getElementById("announcer").textContent = live.dataset.headline;
}

if (live.hasAttribute("data-unfinished")) follow();
