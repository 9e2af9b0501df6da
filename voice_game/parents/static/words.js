// The page's words for the settings that it knows. Any other shows its name and its note from the settings file.

import { capital } from "./elements.js";

const WORDS = {
  volume: { label: "Volume", step: 5 },
  top_volume: { label: "Loudest it may get", note: "However often a child says “louder”.", step: 5 },
  speed: { label: "Talking speed", step: 0.05 },
  quiet_hours: { label: "Bedtime" },
  play_minutes: { label: "Minutes of play", unset: "No limit", note: "Then a story ends the game.", onShelf: "For each day. Then a story ends the game." },
  voice: { label: "Voice" },
  microphone: { label: "Microphone", unset: "The usual one" },
  loudspeaker: { label: "Loudspeaker", unset: "The usual one" },
  language: { label: "Your own lines and jokes", unset: "None", note: "A file on the game's computer. It counts from the next greeting." },
  eager_answers: { label: "Children may answer while it talks" },
  share_parents_page: { label: "Let phones on this Wi-Fi pair" },
  parents_port: { label: "This page's port", note: "Without a table screen, changing it changes this page's address." },
  name: { label: "Name", note: "The game greets them by it." },
  age: { label: "Age", unset: "The game asks" },
  size: { label: "Plays as", unset: "By their age", note: "Little children get the most help." },
  answers_by: { label: "Answers by", unset: "However they join in" },
  gap: { label: "Seconds to answer in", unset: "The usual" },
  no_clock: { label: "Wait as long as it takes" },
  cant_see: { label: "Can't see", note: "The host describes each new place, and offers a tour." },
  key: { label: "Their key or USB switch", unset: "None", note: "One letter or digit, or space, or enter." },
  pin: { label: "Their button on a Raspberry Pi", unset: "None", note: "Its GPIO number, from 2 to 27." },
};

export function wordsFor({ name, game, note }) {
  const plainNote = `${capital(note.replace(/ \([^)]*\)$/, "").replace(/\.$/, ""))}.`;
  return (!game && WORDS[name]) || { label: capital(name.replaceAll("_", " ")), note: plainNote };
}

/** Advice that was written for a terminal, for someone who has only this page. */
export const forPage = (text) =>
  text
    .replace(/ from: voice-game (devices|voices)/, " under “Voice and sound”.")
    .replace(/ See: voice-game voices/, "")
    .replace(/: voice-game settings \w+\.answers_by clap/, ": see their needs, under “Children”.")
    .replace(/ on the 24-hour clock, like .* for none/, "")
    .replace(/Mend the path, or run `[^`]*`/, "Mend the path, or leave it empty")
    .replace(/^\S*[\\/](?=settings\.toml[,:])/, "");
