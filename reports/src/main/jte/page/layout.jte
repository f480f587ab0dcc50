@import gg.jte.Content
@import shaderstat.reports.page.Pages
@param String title
@param Content body
@param String style = ""
@param String script = ""
@param String assets = ""
<!DOCTYPE html>
<%-- The style and script parameters are written unescaped: they are for our own resources, never for data. --%>
<%-- The pages of a site share theirs instead, in the files whose address is assets with .css and .js. --%>
!{String source = assets.isEmpty() ? "'unsafe-inline'" : "'self' file:";}
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src $unsafe{source}; script-src $unsafe{source}; img-src data:">
<link rel="icon" href="data:,">
<title>${title} · shaderstat</title>
@if(assets.isEmpty())
$unsafe{"<style>" + Pages.STYLE + style + "</style>"}
@else
<link rel="stylesheet" href="${assets}.css">
@endif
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
@if(assets.isEmpty())
<script>$unsafe{Pages.SCRIPT}$unsafe{script}</script>
@else
<script src="${assets}.js"></script>
@endif
</body>
</html>
