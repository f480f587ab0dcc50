@import shaderstat.reports.html.HtmlReport
@import shaderstat.reports.profile.ProfileView
@param shaderstat.reports.Explanation explanation
@template.page.layout(title = explanation.findings().get(0), style = HtmlReport.STYLE, body = @`
  @for(String finding : explanation.findings().subList(1, explanation.findings().size()))
    <p class="finding">${finding}</p>
  @endfor
  @if(explanation.profile() != null)
    @template.report.profile(view = new ProfileView(explanation.profile()))
  @endif
  @for(var listing : explanation.listings())
    <h2>${listing.title()}</h2>
    @template.report.listing(title = listing.title(), lines = listing.lines())
  @endfor
`)
