// The filter, and links that open their finding. The page reads well without either.
"use strict";

const form = document.getElementById("filter");
const search = form.querySelector("input");
const result = form.querySelector("select");
const items = [...document.querySelectorAll(".item")];
const texts = items.map((item) => item.textContent.toLowerCase());

function filter() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const active = words.length > 0 || result.value !== "item";
  let shown = 0;
  items.forEach((item, index) => {
    const matches =
      item.classList.contains(result.value) && words.every((word) => texts[index].includes(word));
    item.hidden = !matches;
    if (matches) shown += 1;
  });
  for (const group of document.querySelectorAll("section:not(#grid), .group")) {
    group.hidden = !group.querySelector(".item:not([hidden])");
    if (active && group.matches(".fold")) group.open = true;
  }
  form.querySelector("output").value = active ? `${shown} of ${items.length} shown` : "";
}

function reveal(hash) {
  const card = document.getElementById(hash.slice(1));
  if (!card?.matches(".card")) return;
  if (card.hidden) {
    form.reset();
    filter();
  }
  card.open = true;
}

document.querySelector("main").before(form);
form.hidden = items.length === 0;
form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("click", (event) => reveal(event.target.hash ?? ""));
reveal(location.hash);
