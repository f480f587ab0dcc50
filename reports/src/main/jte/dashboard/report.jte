@import shaderstat.reports.dashboard.SiteAssets
@param shaderstat.reports.dashboard.ReportPage report
@template.page.layout(title = report.title(), assets = "../" + SiteAssets.OF_REPORTS, body = @`
  <noscript>This report needs JavaScript.</noscript>
  <template id="report">${report.packedBody()}</template>
`)
