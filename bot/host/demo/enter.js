// SimCord's picker takes one Enter to choose a command and another to send it. A command that is
// typed out in full needs no choosing, so it is sent as it stands, for typed.py to run.
document.addEventListener("keydown", (event) => {
  const box = event.target;
  if (event.key !== "Enter" || event.shiftKey || box.id !== "channel-composer-input") return;
  const typed = box.value.trim().toLowerCase();
  if (!COMPLETE_COMMANDS.includes(typed) && !/^\/nim \w+ \w+:/.test(typed)) return;
  event.preventDefault();
  event.stopPropagation();
  box.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
  box.form.requestSubmit();
}, true);
