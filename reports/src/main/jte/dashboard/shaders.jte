@import java.util.List
@import shaderstat.reports.dashboard.SiteAssets
@import shaderstat.reports.dashboard.SitePage
@param shaderstat.reports.dashboard.ShadersPage page
@template.page.layout(title = "Shaders", assets = SiteAssets.OF_PAGES, body = @`
  <nav>
    <a class="up" href="index.html">Dashboard</a>
    <input type="search" id="find" placeholder="Find a shader" aria-label="Find a shader" data-page="">
  </nav>
  <p class="note" id="message" role="status"></p>
  <div id="found"></div>
  <template id="frames">@template.dashboard.charts(frames = List.of(new SitePage.ChartFrame("", "")))</template>
  <template id="tracks">${page.tracksJson()}</template>
`)
