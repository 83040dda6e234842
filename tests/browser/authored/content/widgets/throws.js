// Fails after it has begun to draw.
proofpress.widget("throws", async (element) => {
  element.textContent = "Drawing";
  await Promise.resolve();
  throw new Error("out of ink");
});
