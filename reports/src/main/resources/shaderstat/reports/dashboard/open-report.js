
/** Puts a packed report in its page, and then starts the report's own scripts. The server side escaped its text. */
async function openReport(start) {
  const packed = document.getElementById("report");
  packed.parentElement.innerHTML = await unpack(packed.content.textContent);
  start();
}
