@param shaderstat.reports.html.ExampleCard example
@param int mostLines
<details class="example" data-shader="${example.name()}">
  <summary><span class="pill ${example.kind().equals("failed") ? "worse" : "muted"}">${example.kind()}</span> <code>${example.name()}</code> <span class="${example.tone().css()}">${example.change()}</span></summary>
  <div class="why">
    @template.page.table(table = example.figures())
    <div>
      @for(String finding : example.explanation().findings())
        <p class="finding">${finding}</p>
      @endfor
      @for(var listing : example.explanation().listings())
        <h3>${listing.title()}</h3>
        @template.report.listing(title = listing.title(), lines = listing.lines(), most = mostLines)
      @endfor
    </div>
  </div>
</details>
