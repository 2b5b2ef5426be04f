// Adds a copy button to each address on the page of subscriptions.

const words = document.querySelector("[data-copy]")?.dataset;
for (const box of navigator.clipboard ? document.querySelectorAll(".copy") : []) {
  const button = Object.assign(document.createElement("button"), { textContent: words.copy, ariaLive: "polite" });
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(box.querySelector("input, textarea").value);
    button.textContent = words.copied;
    setTimeout(() => (button.textContent = words.copy), 2000);
  });
  box.append(button);
}
