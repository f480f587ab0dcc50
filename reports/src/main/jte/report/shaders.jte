@import shaderstat.reports.number.Figures
@param shaderstat.reports.html.ShaderList shaders
<div class="card shaders">
  <div class="controls">
    <input type="search" placeholder="Filter by name" aria-label="Filter shaders by name">
    <select aria-label="Which shaders to list">
      <option value="all">All affected</option>
      <option value="worse">Hurt</option>
      <option value="better">Helped</option>
    </select>
    <span class="muted" role="status"></span>
    <button type="button" data-step="-1">Previous</button>
    <button type="button" data-step="1">Next</button>
  </div>
  <div class="scroll" tabindex="0">
    <table>
      <thead><tr>
        <th scope="col"><button type="button">Shader</button></th>
        <th scope="col" class="figure"><button type="button">Before</button></th>
        <th scope="col" class="figure"><button type="button">After</button></th>
        <th scope="col" class="figure"><button type="button">Delta</button></th>
        <th scope="col" class="figure"><button type="button">Change</button></th>
        <th scope="col">Also changed</th>
      </tr></thead>
      <tbody></tbody>
    </table>
  </div>
  <template>${shaders.json()}</template>
</div>
@if(shaders.leftOut() > 0)
  <p class="note left-out">${Figures.count(shaders.leftOut(), "affected shader")} left out of this list, which has the largest changes each way in every statistic. The totals, histograms and apps count them all, and <code>--format csv</code> lists them all.</p>
@endif
