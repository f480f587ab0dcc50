@param shaderstat.reports.page.PlotPage page
@template.page.layout(title = page.title(), body = @`
  @for(String paragraph : page.paragraphs())
    <p>${paragraph}</p>
  @endfor
  <div class="charts">
    @for(var chart : page.charts())
      @template.page.chart(chart = chart)
    @endfor
  </div>
  @for(var table : page.tables())
    @template.page.table(table = table)
  @endfor
`)
