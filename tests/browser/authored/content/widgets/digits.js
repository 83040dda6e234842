// Lists each value with its type.
proofpress.widget("digits", (element, { list }) => {
  const items = list.map((value) =>
    Object.assign(document.createElement("li"), { textContent: `${typeof value} ${value}` }),
  );
  element.appendChild(document.createElement("ul")).append(...items);
});
