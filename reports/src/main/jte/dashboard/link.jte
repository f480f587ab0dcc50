@param shaderstat.reports.dashboard.SitePage.Link link
@if(link.address() == null)<span>${link.text()}</span>@else<a href="${link.address()}">${link.text()}</a>@endif
