@param shaderstat.reports.page.Chart chart
<figure class="card chart">
  <figcaption>${chart.title()}</figcaption>
  <ul class="legend"></ul>
  <div class="plot" tabindex="0" role="group" aria-label="${chart.title()}. The arrow keys step through the points."></div>
  @if(!chart.note().isEmpty())
    <p class="note">${chart.note()}</p>
  @endif
  <template>${chart.json()}</template>
</figure>
