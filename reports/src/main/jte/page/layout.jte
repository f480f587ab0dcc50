@import gg.jte.Content
@import shaderstat.reports.page.Pages
@param String title
@param Content body
@param String style = ""
@param String script = ""
<!DOCTYPE html>
<%-- The style and script parameters are written unescaped: they are for our own resources, never for data. --%>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${title} · shaderstat</title>
$unsafe{"<style>" + Pages.STYLE + style + "</style>"}
</head>
<body>
<header class="masthead">
  <span class="brand">shaderstat</span>
  <h1>${title}</h1>
  <button type="button" id="theme">Light / dark</button>
</header>
<main>
${body}
</main>
<script>$unsafe{Pages.SCRIPT}$unsafe{script}</script>
</body>
</html>
