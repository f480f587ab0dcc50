@param java.util.List<shaderstat.reports.dashboard.SitePage.ChartFrame> frames
<div class="charts">
  @for(var frame : frames)
    <figure class="card chart" id="${frame.id()}">
      <figcaption><a href="#${frame.id()}">${frame.title()}</a></figcaption>
      <ul class="legend"></ul>
      <div class="plot" tabindex="0" role="group" aria-label="${frame.title()}. The arrow keys step through the points."></div>
    </figure>
  @endfor
</div>
