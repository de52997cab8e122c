/** The choices made before the first round, drawn where the estate will be. */

import { h } from "../../table/dom.js";
import { abilityCard } from "./abilities.js";
import { contractCard } from "./contracts.js";
import { flowerForSale } from "./flower.js";
import { panel } from "./panel.js";
import { nameOf, portrait, token } from "./players.js";
import { explained } from "./words.js";

/** @typedef {import("./players.js").Home} Home */

/** @param {Home} home */
export function setup(home) {
  const { view, estate } = home;
  return view.phase === "setup" && estate.draft ? draft(home) : characters(home);
}

/** @param {Home} home */
function characters(home) {
  const { view, catalogue } = home;
  return panel(
    "characters",
    "The characters",
    Object.entries(catalogue.characters).map(([id, { name, summary, basic, cards }]) => {
      const seat = view.estates.findIndex(({ character }) => character === id);
      const about = explained(
        `${name}'s Ability Cards`,
        cards.map((card) => `• ${catalogue.abilities[card].text}`),
      );
      return h(
        "div.character-card",
        { thing: `character:${id}`, tip: about.tip, "data-barred": seat >= 0 },
        portrait(id),
        h("b", name),
        h("i", summary),
        h("span", catalogue.abilities[basic].text),
        seat >= 0 && h("span.taken", token(home, seat), nameOf(home, seat)),
      );
    }),
  );
}

/** @param {Home} home */
function draft(home) {
  const { catalogue, estate } = home;
  const { dealt, contract, cards, starters } = estate.draft;
  const character = catalogue.characters[estate.character];
  const features = Object.keys(catalogue.features);
  const kept = (yes) => (yes ? { "data-kept": "" } : {});
  const starterIds = Object.keys(catalogue.flowers).filter(
    (id) => catalogue.flowers[id].kind === "starter",
  );
  return [
    panel(
      "draft-contracts",
      ["Keep one Contract", h("small", "Fill it with flower tiles, for its rewards in turn.")],
      dealt.map((id) =>
        contractCard(catalogue, id, { thing: `contract:${id}`, ...kept(id === contract) }),
      ),
    ),
    panel(
      "draft-abilities",
      ["Keep four Ability Cards", h("small", "Each works once you build its feature.")],
      character.cards.map((id) =>
        abilityCard(
          catalogue,
          id,
          { thing: `ability:${id}`, ...kept(cards.includes(id)) },
          features[cards.indexOf(id)],
        ),
      ),
    ),
    panel(
      "draft-flowers",
      ["Plant two Starter Flowers", h("small", "They must differ in colour.")],
      starterIds.map((id) => flowerForSale(home, id, kept(starters.includes(id)))),
    ),
  ];
}
