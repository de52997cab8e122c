/** How panels are shared among tabs on a narrow screen. The holdings and round show on all. */

import { icon } from "./icons.js";

/** @type {import("../../table/types.js").Tab[]} */
export const tabs = [
  {
    title: "Set-up",
    icon: () => icon("gardener"),
    panels: ["characters", "draft-contracts", "draft-abilities", "draft-flowers"],
  },
  {
    title: "Garden",
    icon: () => icon("gazebo"),
    panels: ["planner", "garden", "seats", "abilities", "workshop"],
  },
  {
    title: "Actions",
    icon: () => icon("shovel"),
    panels: ["action-board", "research", "calendar", "seats"],
  },
  { title: "Market", icon: () => icon("flower"), panels: ["market"] },
  { title: "Contracts", icon: () => icon("contract"), panels: ["contract-slots", "display"] },
  { title: "Show", icon: () => icon("award"), panels: ["income-chart", "skills"] },
];
